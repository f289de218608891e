// node fleet-cdk.cjs WORKERS OUTDIR: the stack of fleet.mjs. Plain JavaScript and L1 constructs are CDK at its fastest.
const { App, CfnCondition, CfnMapping, CfnParameter, Fn, Stack, Token } = require("aws-cdk-lib/core");
const { CfnRole } = require("aws-cdk-lib/aws-iam");
const { CfnEventSourceMapping, CfnFunction } = require("aws-cdk-lib/aws-lambda");
const { CfnQueue } = require("aws-cdk-lib/aws-sqs");

const [workers, outdir] = process.argv.slice(2);
const app = new App({ outdir, context: { "@aws-cdk/core:stackResourceLimit": 0 } });
const stack = new Stack(app, "Fleet");
const env = new CfnParameter(stack, "Env", { allowedValues: ["dev", "prod"], default: "dev" }).valueAsString;
const sizes = new CfnMapping(stack, "Sizes", { mapping: { dev: { Memory: 128 }, prod: { Memory: 1024 } } });
const isProd = new CfnCondition(stack, "IsProd", { expression: Fn.conditionEquals(env, "prod") });
const allowing = (statement) => ({ Version: "2012-10-17", Statement: [{ Effect: "Allow", ...statement }] });

for (let i = 0; i < Number(workers); i++) {
  const failed = new CfnQueue(stack, `Failed${i}`, { messageRetentionPeriod: 1209600 });
  const jobs = new CfnQueue(stack, `Jobs${i}`, {
    queueName: `${env}-jobs-${i}`,
    visibilityTimeout: Token.asNumber(Fn.conditionIf(isProd.logicalId, 300, 60)),
    redrivePolicy: { deadLetterTargetArn: failed.attrArn, maxReceiveCount: 5 },
  });
  const Action = ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"];
  const role = new CfnRole(stack, `Role${i}`, {
    assumeRolePolicyDocument: allowing({ Principal: { Service: "lambda.amazonaws.com" }, Action: "sts:AssumeRole" }),
    policies: [{ policyName: "consume", policyDocument: allowing({ Action, Resource: jobs.attrArn }) }],
  });
  const worker = new CfnFunction(stack, `Worker${i}`, {
    runtime: "nodejs24.x",
    handler: "index.handler",
    role: role.attrArn,
    memorySize: Token.asNumber(sizes.findInMap(env, "Memory")),
    code: { s3Bucket: Fn.sub("artifacts-${AWS::AccountId}"), s3Key: `worker-${i}.zip` },
  });
  new CfnEventSourceMapping(stack, `Feed${i}`, { eventSourceArn: jobs.attrArn, functionName: worker.ref });
}
app.synth();
