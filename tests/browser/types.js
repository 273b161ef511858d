// Writes protocol.d.ts from a server's /schema.json, for the page's JSDoc types to be checked against.

import { writeFileSync } from "node:fs";
import { newHome, removeHome, serve } from "./program.js";

const union = (types) => `(${types.join(" | ")})`;

function typeOf(schema) {
  const options = schema.oneOf ?? schema.anyOf;
  const parts = [
    schema.$ref?.split("/").pop(),
    options && union(options.map(typeOf)),
    ...(schema.allOf ?? []).map(typeOf),
    ownType(schema),
  ].filter(Boolean);
  if (!parts.length) throw new Error(`No type is known for ${JSON.stringify(schema)}`);
  return `(${parts.join(" & ")})`;
}

function ownType(schema) {
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (values) return union(values.map((value) => JSON.stringify(value)));
  const kinds = [schema.type ?? []].flat().map((kind) => {
    if (kind === "array") {
      return schema.prefixItems
        ? `[${schema.prefixItems.map(typeOf)}]`
        : `${typeOf(schema.items)}[]`;
    }
    if (kind !== "object") return kind === "integer" ? "number" : kind;
    const fields = Object.entries(schema.properties ?? {}).map(
      ([name, field]) => `${name}${schema.required?.includes(name) ? "" : "?"}: ${typeOf(field)}`,
    );
    if (schema.additionalProperties?.type) {
      return `Record<string, ${typeOf(schema.additionalProperties)}>`;
    }
    return `{ ${fields.join("; ")} }`;
  });
  return kinds.length > 0 && union(kinds);
}

const home = newHome();
const server = await serve(home);
try {
  const { $defs } = await (await fetch(`http://127.0.0.1:${server.port}/schema.json`)).json();
  const types = Object.entries($defs).map(([name, it]) => `  type ${name} = ${typeOf(it)};\n`);
  const text = `declare namespace Wire {\n${types.join("")}}\n`;
  writeFileSync(new URL("protocol.d.ts", import.meta.url), text);
} finally {
  await server.kill();
  removeHome(home);
}
