// A fleet of queue workers, of five resources each. fleet-cdk.cjs is the same stack in AWS CDK.
export const RESOURCES_PER_WORKER = 5;

let edits = 0;

/** One worker's declarations. `n` is a number, or `${i}` in a loop. */
const worker = (n, suffix) => `
  const failed${suffix} = t.resource(\`Failed${n}\`, Queue({ MessageRetentionPeriod: retention }));
  const jobs${suffix} = t.resource(\`Jobs${n}\`, Queue({
    QueueName: joinStr\`\${env}-jobs-${n}\`,
    VisibilityTimeout: Fn.If(isProd, 300, 60),
    RedrivePolicy: { deadLetterTargetArn: failed${suffix}.attrs.Arn, maxReceiveCount: 5 },
  }));
  const role${suffix} = t.resource(\`Role${n}\`, Role({
    AssumeRolePolicyDocument: {
      Version: "2012-10-17",
      Statement: [{ Effect: "Allow", Principal: { Service: "lambda.amazonaws.com" }, Action: "sts:AssumeRole" }],
    },
    Policies: [{
      PolicyName: "consume",
      PolicyDocument: {
        Version: "2012-10-17",
        Statement: [{
          Effect: "Allow",
          Action: ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"],
          Resource: jobs${suffix}.attrs.Arn,
        }],
      },
    }],
  }));
  const worker${suffix} = t.resource(\`Worker${n}\`, Function({
    Runtime: "nodejs24.x",
    Handler: "index.handler",
    Role: role${suffix}.attrs.Arn,
    MemorySize: Fn.FindInMap(sizes, env, "Memory"),
    Code: { S3Bucket: subStr\`artifacts-\${AWS.AccountId}\`, S3Key: \`worker-${n}.zip\` },
  }));
  t.resource(\`Feed${n}\`, EventSourceMapping({ EventSourceArn: jobs${suffix}.attrs.Arn, FunctionName: worker${suffix} }));
`;

/** The text differs on every call, as it does after an edit, so that nothing can be served from a cache. */
const stack = (body) => `import { AWS, Fn, joinStr, subStr, Template } from "stackloom";
import { Role } from "stackloom/aws/iam";
import { EventSourceMapping, Function } from "stackloom/aws/lambda";
import { Queue } from "stackloom/aws/sqs";

const retention: number = ${1209600 - ++edits};

export default Template.build((t) => {
  const env = t.parameter("Env", { Type: "String", AllowedValues: ["dev", "prod"], Default: "dev" });
  const sizes = t.mapping("Sizes", { dev: { Memory: 128 }, prod: { Memory: 1024 } });
  const isProd = t.condition("IsProd", Fn.Equals(env, "prod"));
${body}});
`;

export function fleetInALoop(resources) {
  return stack(`for (let i = 0; i < ${resources / RESOURCES_PER_WORKER}; i++) {${worker("${i}", "")}}\n`);
}

export function fleetWrittenOut(resources) {
  return stack(Array.from({ length: resources / RESOURCES_PER_WORKER }, (_, n) => worker(n, n)).join(""));
}
