import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { parse } from "yaml";

// Clients must put up with new fields, but here a field that is not documented is a mistake.
function closed(_key, value) {
  return value?.properties ? { ...value, additionalProperties: false } : value;
}

export const spec = parse(
  readFileSync(new URL("../../docs/openapi.yaml", import.meta.url), "utf8"),
  closed,
);
const ajv = addFormats(new Ajv({ strict: false })).addSchema(spec, "spec");

export function checkSchema(pointer, value) {
  const validate = ajv.getSchema(`spec${pointer}`);
  if (!validate) throw new Error(`openapi.yaml has no ${pointer}`);
  if (!validate(value))
    throw new Error(`${ajv.errorsText(validate.errors)} in ${JSON.stringify(value).slice(0, 500)}`);
}

export function checkResponse(method, route, response, body) {
  const pattern = (path) => new RegExp(`^${path.replace(/{\w+}/g, "\\d+")}(\\?|$)`);
  const path = Object.keys(spec.paths).find((one) => pattern(one).test(route));
  const verb = method.toLowerCase();
  const documented = response.ok
    ? spec.paths[path][verb].responses[response.status]
    : { $ref: "#/components/responses/Refusal" };
  if (!documented) throw new Error(`${method} ${path} does not document ${response.status}`);
  if (response.status === 204) return;
  const step = (name) => encodeURIComponent(name.replaceAll("/", "~1"));
  const pointer = documented.$ref ?? `#/paths/${step(path)}/${verb}/responses/${response.status}`;
  checkSchema(
    `${pointer}/content/${step(response.headers.get("content-type").split(";")[0])}/schema`,
    body,
  );
}
