/** The module under `stackloom/aws/` that holds a type: `s3` for `AWS::S3::Bucket`. */
export function serviceOf(type: string): string | undefined {
  return /^(?:AWS|Alexa)::([A-Za-z0-9]+)::[A-Za-z0-9]+$/.exec(type)?.[1]?.toLowerCase();
}

/** The name under which a type's factory is exported: `Bucket` for `AWS::S3::Bucket`. */
export function factoryName(type: string): string {
  const name = type.split("::")[2] ?? "";
  return /^[A-Z]/.test(name) ? name : `Resource${name}`;
}
