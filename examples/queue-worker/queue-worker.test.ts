import { Queue } from "stackloom/aws/sqs";
import { configurations, resolveStack } from "stackloom/testing";
import { expect, test } from "vitest";
import template from "./queue-worker.ts";

const { jobs, failed, worker, feed, alarm, jobsUrl } = template.handles;

test("dev is small and has no alarm", () => {
  const dev = resolveStack(template);
  expect(dev.resource(feed).Properties.ScalingConfig?.MaximumConcurrency).toBe(2);
  expect(dev.has(alarm)).toBe(false);
});

test("prod cannot be deployed without alarms", () => {
  expect(() => resolveStack(template, { parameters: { Env: "prod", Alarms: "false" } })).toThrow("Turn Alarms on");
});

test("the output is the queue's URL", () => {
  const url = "https://sqs.eu-west-1.amazonaws.com/123456789012/jobs";
  expect(resolveStack(template, { resources: { Jobs: { Ref: url } } }).output(jobsUrl)).toBe(url);
});

test.each([...configurations(template)])(
  "jobs stay hidden while they run, and failed ones are kept, with $parameters",
  (context) => {
    const stack = resolveStack(template, context);
    const timeout = Number(stack.resource(worker).Properties.Timeout);

    expect(stack.resourcesOfType(Queue)).toHaveLength(2);
    expect(stack.resource(jobs).Properties.VisibilityTimeout).toBeGreaterThan(timeout);
    expect(stack.resource(failed).DeletionPolicy).toBe("Retain");
  },
);
