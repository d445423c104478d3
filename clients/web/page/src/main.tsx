import { render } from "preact";

import { stayConnected } from "./api/socket";
import { App } from "./app";
import { startRouter } from "./router";
import { theme } from "./visitor";

const applyTheme = (scheme: string) => (document.documentElement.style.colorScheme = scheme);

applyTheme(theme.value);
theme.subscribe(applyTheme);
startRouter();
stayConnected();
render(<App />, document.getElementById("app")!);
