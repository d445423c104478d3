// Bundles the page into a C++ file that defines arbiter::web::assets(), and the HTML report and the
// feedback page each into a file that lacks only its data: node build.js PAGE.cpp FOLDER
import { Buffer } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { argv } from "node:process";

import { build } from "esbuild";

const types = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const { outputFiles } = await build({
  entryPoints: { main: "src/main.tsx", style: "src/styles/index.css", icon: "src/icon.svg" },
  entryNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy" },
  outdir: "assets",
  publicPath: "/assets",
  bundle: true,
  minify: true,
  write: false,
});
const files = outputFiles.map((file) => [`/assets/${basename(file.path)}`, file.contents]);

// The page names each file as {main.js}, without the hash.
const html = files.reduce(
  (text, [path]) => text.replace(`{${basename(path).replace(/-\w+\./, ".")}}`, path),
  readFileSync("src/index.html", "utf8"),
);
files.push(["/index.html", Buffer.from(html)]);

const literal = (bytes) => `"${Array.from(bytes, (byte) => `\\${byte.toString(8)}`).join("")}"`;
const entries = files.map(
  ([path, bytes]) => `{"${path}", "${types[extname(path)]}", {${literal(bytes)}, ${bytes.length}}}`,
);
writeFileSync(
  argv[2],
  `#include "web/bridge/assets.hpp"

std::span<const arbiter::web::Asset> arbiter::web::assets() {
  static constexpr Asset all[] = {${entries.join(",\n")}};
  return all;
}
`,
);

for (const [name, script] of Object.entries({ report: "main", feedback: "feedback" })) {
  const report = await build({
    entryPoints: { main: `src/report/${script}.tsx`, style: `src/report/${name}.css` },
    loader: { ".woff2": "dataurl", ".svg": "dataurl" },
    outdir: "report",
    format: "esm",
    bundle: true,
    minify: true,
    write: false,
  });
  const part = (name) => report.outputFiles.find((file) => basename(file.path) === name).text;
  writeFileSync(
    join(argv[3], `${name}.html`),
    readFileSync("src/report/report.html", "utf8")
      .replace("<style></style>", () => `<style>${part("style.css")}</style>`)
      .replace("</script>", () => `${part("main.js")}</script>`),
  );
}
