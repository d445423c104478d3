import { render } from "preact";

import { stayConnected } from "./api/socket";
import { App } from "./app";
import { ignoreRepeats } from "./clicks";
import { startRouter } from "./router";
import { theme } from "./visitor";

const applyTheme = (scheme: string) => (document.documentElement.style.colorScheme = scheme);

applyTheme(theme.value);
theme.subscribe(applyTheme);
ignoreRepeats();
startRouter();
stayConnected();
render(<App />, document.getElementById("app")!);
