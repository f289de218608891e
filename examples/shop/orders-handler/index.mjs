import { randomUUID } from "node:crypto";
// Lambda's Node runtimes come with the AWS SDK.
import { DynamoDBClient, PutItemCommand } from "@aws-sdk/client-dynamodb";

const database = new DynamoDBClient();

export async function handler({ body }) {
  if (!body) return { statusCode: 400, body: "The order is empty" };
  const id = randomUUID();
  await database.send(
    new PutItemCommand({ TableName: process.env.TABLE, Item: { id: { S: id }, order: { S: body } } }),
  );
  return { statusCode: 201, body: id };
}
