// Writes the TypeScript types of the API's messages and services to generated/, from the protos:
// node generate_types.js [PROTOC]. They are types alone, so they add nothing to the page.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { argv } from "node:process";
import { fileURLToPath, URL } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

// These make the types those of protobuf's JSON mapping.
const options = [
  "onlyTypes=true",
  "stringEnums=true",
  "enumsAsLiterals=true",
  "unrecognizedEnum=false",
  "forceLong=string",
  "useOptionals=messages",
  "useAsyncIterable=true",
];

const protos = here("../../../proto");
mkdirSync(here("generated"), { recursive: true });
execFileSync(
  argv[2] ?? "protoc",
  [
    `--plugin=${here("node_modules/.bin/protoc-gen-ts_proto")}`,
    `--ts_proto_out=${here("generated")}`,
    `--ts_proto_opt=${options.join(",")}`,
    ...readdirSync(`${protos}/arbiter/v1`).map((name) => `arbiter/v1/${name}`),
  ],
  { cwd: protos, stdio: "inherit" },
);
