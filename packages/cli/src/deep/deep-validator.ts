import { asMap, type Diagnostic, OWN_METADATA, own, type Source, withValue } from "@stackloom/core";
import { type ValidateOptions, validate } from "@stackloom/synth";
import { awsFindings } from "./aws-findings.ts";
import { Engine, type Limits } from "./engine.ts";
import { withoutRepeats } from "./overlap.ts";

/** Our checks and AWS's rules as one validation. */
export class DeepValidator {
  readonly #engine: Engine;

  constructor(limits: Limits) {
    this.#engine = new Engine(limits);
  }

  async validate(source: Source, options: ValidateOptions): Promise<Diagnostic[]> {
    const findings = await awsFindings(this.#engine, source, options.regions ?? []);
    // A fault that the user has suppressed under our code must not come back under AWS's.
    const known = validate(withoutSuppressions(source), options);
    const extraFindings = [...(options.extraFindings ?? []), ...withoutRepeats(findings, known)];
    return validate(source, { ...options, extraFindings });
  }

  stop(): void {
    this.#engine.stop();
  }
}

function withoutSuppressions(source: Source): Source {
  const holders = [[], ...Object.keys(asMap(source.document.Resources)).map((id) => ["Resources", id])];
  let { document } = source;
  for (const keys of holders) {
    const holder = keys.reduce((map, key) => asMap(own(map, key)), document);
    if (own(asMap(holder.Metadata), OWN_METADATA) === undefined) continue;
    document = asMap(withValue(document, [...keys, "Metadata", OWN_METADATA], undefined));
  }
  return { document, annotations: source.annotations ?? [], findings: source.findings ?? [], locate: () => undefined };
}
