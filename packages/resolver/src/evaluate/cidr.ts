import ipaddr from "ipaddr.js";
import { Fault } from "./fault.ts";

/** The first `count` subnets of a block, each with `hostBits` bits for hosts. */
export function subnets(block: string, count: number, hostBits: number, shownBlock: string): string[] {
  if (!ipaddr.IPv4.isValidCIDRFourPartDecimal(block) && !ipaddr.IPv6.isValidCIDR(block)) {
    throw new Fault("invalid-function", `Fn::Cidr takes a block such as 10.0.0.0/16, not ${shownBlock}`);
  }
  const [address, prefix] = ipaddr.parseCIDR(block);
  const bytes = address.toByteArray();
  const width = bytes.length * 8;
  const spare = width - prefix;
  const size = `size /${width - hostBits} in ${shownBlock}`;
  const hint = "The third operand counts host bits: 8 gives a /24 in IPv4.";
  if (hostBits < 0 || hostBits > spare)
    throw new Fault("invalid-function", `Fn::Cidr cannot fit a subnet of ${size}`, hint);
  // The service presumably refuses this too, but there is no record of it.
  if (count > 2 ** (spare - hostBits))
    throw new Fault("invalid-function", `Fn::Cidr cannot fit ${count} subnets of ${size}`, hint, "warning");
  const base = (bytes.reduce((sum, byte) => (sum << 8n) + BigInt(byte), 0n) >> BigInt(spare)) << BigInt(spare);
  return Array.from({ length: count }, (_, index) => {
    const start = base + (BigInt(index) << BigInt(hostBits));
    const subnet = ipaddr.fromByteArray(bytes.map((_, at) => Number((start >> BigInt(width - 8 - at * 8)) & 0xffn)));
    // CloudFormation spells out all eight groups of an IPv6 address.
    return `${subnet.toNormalizedString()}/${width - hostBits}`;
  });
}
