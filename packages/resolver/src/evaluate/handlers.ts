import type { IntrinsicName } from "@stackloom/core";
import type { Handler } from "./handler.ts";
import * as lists from "./lists.ts";
import * as logic from "./logic.ts";
import * as lookups from "./lookups.ts";
import * as strings from "./strings.ts";

export const HANDLERS: Readonly<Record<IntrinsicName, Handler>> = {
  Ref: lookups.ref,
  Condition: logic.condition,
  "Fn::Base64": strings.base64,
  "Fn::Cidr": lists.cidr,
  "Fn::FindInMap": lookups.findInMap,
  "Fn::GetAtt": lookups.getAtt,
  "Fn::GetAZs": lookups.getAZs,
  "Fn::GetStackOutput": lookups.getStackOutput,
  "Fn::If": logic.choose,
  "Fn::ImportValue": lookups.importValue,
  "Fn::Join": strings.join,
  "Fn::Length": lists.length,
  "Fn::Select": lists.select,
  "Fn::Split": strings.split,
  "Fn::Sub": strings.sub,
  "Fn::ToJsonString": strings.toJsonString,
  "Fn::And": logic.and,
  "Fn::Equals": logic.equals,
  "Fn::Not": logic.not,
  "Fn::Or": logic.or,
  "Fn::Contains": logic.contains,
  "Fn::EachMemberEquals": logic.eachMemberEquals,
  "Fn::EachMemberIn": logic.eachMemberIn,
  "Fn::RefAll": lookups.refAll,
  "Fn::ValueOf": lookups.attributeOfParameter,
  "Fn::ValueOfAll": lookups.attributeOfAll,
};
