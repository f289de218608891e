import { toSource } from "@stackloom/core";
import { expect, test } from "vitest";
import { modelFromRegistry, schemaOfModel } from "../src/generator/index.ts";

const text = { type: "string" };
const to = (name) => ({ $ref: `#/definitions/${name}` });
const schemaFrom = (document) => schemaOfModel(modelFromRegistry(toSource(document)));
const thing = (rest) => schemaFrom({ typeName: "Acme::Web::Thing", properties: {}, ...rest });

test.each([
  [{ type: "integer" }, "integer"],
  [{ type: ["string", "null"] }, "string"],
  [{ type: "string", enum: ["a", "b"] }, { enum: ["a", "b"] }],
  [{ type: "array", items: text }, { list: "string" }],
  [{ type: "array" }, { list: "json" }],
  [{ type: "object" }, "object"],
  [{ patternProperties: { ".*": text } }, { map: "string" }],
  [{ type: ["object", "string"] }, { anyOf: ["object", "string"] }],
  [{ oneOf: [text, { type: "array", items: text }] }, { anyOf: ["string", { list: "string" }] }],
  [{ properties: { A: text }, additionalProperties: true }, "object"],
  [{ $ref: "other.json#/definitions/Arn" }, "json"],
  [{}, "json"],
])("%j is %j", (P, shape) => {
  expect(thing({ properties: { P } }).properties.P.shape).toEqual(shape);
});

test("alternatives become one struct that requires only what all of them need", () => {
  const choice = (name) => ({ properties: { [name]: text }, required: [name] });
  const P = { type: "object", properties: { Id: text }, required: ["Id"], oneOf: [choice("A"), choice("B")] };
  expect(thing({ properties: { P } }).types).toEqual({
    P: { Id: { shape: "string", required: true }, A: { shape: "string" }, B: { shape: "string" } },
  });
});

test("a definition may hold itself", () => {
  const definitions = { Node: { properties: { Next: to("Node") } }, Nest: { type: "array", items: to("Nest") } };
  expect(thing({ definitions, properties: { Root: to("Node"), Nest: to("Nest") } })).toMatchObject({
    properties: { Nest: { shape: { list: "json" } } },
    types: { Node: { Next: { shape: { struct: "Node" } } } },
  });
});

test("read-only properties become attributes, and create-only ones replace the resource", () => {
  const schema = {
    typeName: "Acme::Web::Thing",
    properties: { Id: text, Name: text, Endpoint: { properties: { Port: { type: "integer" }, Zone: text } } },
    required: ["Name"],
    readOnlyProperties: ["/properties/Id", "/properties/Endpoint/Port"],
    createOnlyProperties: ["/properties/Name", "/properties/Endpoint/Zone"],
  };
  const { properties, attributes, replacedBy } = schemaFrom({ Schema: JSON.stringify(schema) });
  expect(attributes).toEqual({ Id: "string", "Endpoint.Port": "integer" });
  expect(properties).toEqual({
    Name: { shape: "string", required: true, replaces: "yes" },
    Endpoint: { shape: { struct: "Endpoint" } },
  });
  expect(replacedBy).toEqual([["Endpoint", "Zone"]]);
});

test.each([
  ["Organization::Service::Resource", { typeName: "Thing" }],
  ["has no properties", { properties: 1 }],
  ["leads to no schema", { properties: { P: to("Gone") } }],
  ["leads back to itself", { properties: { P: to("A") }, definitions: { A: to("A") } }],
  ["Schema is not JSON", { typeName: null, Schema: "{" }],
])("refuses a faulty schema: %s", (message, rest) => {
  expect(() => thing(rest)).toThrow(message);
});
