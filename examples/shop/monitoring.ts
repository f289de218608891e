// The child of a nested stack. The parameters and outputs that it returns are typed in its parent.
import { Template } from "stackloom";
import { Alarm } from "stackloom/aws/cloudwatch";
import { Topic } from "stackloom/aws/sns";

export const monitoring = Template.build((t) => {
  t.description("Alarms for one Lambda function");
  const functionName = t.parameter("FunctionName", { Type: "String" });
  const threshold = t.parameter("Threshold", { Type: "Number", MinValue: 1, Default: 5 });

  const alerts = t.resource("Alerts", Topic());
  for (const metric of ["Errors", "Throttles"]) {
    t.resource(
      metric,
      Alarm({
        Namespace: "AWS/Lambda",
        MetricName: metric,
        Dimensions: [{ Name: "FunctionName", Value: functionName }],
        Statistic: "Sum",
        Period: 60,
        EvaluationPeriods: 5,
        ComparisonOperator: "GreaterThanOrEqualToThreshold",
        Threshold: threshold,
        TreatMissingData: "notBreaching",
        AlarmActions: [alerts],
      }),
    );
  }

  return { functionName, threshold, alertsArn: t.output("AlertsArn", alerts) };
});
