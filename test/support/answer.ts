import { NOT_STATED } from "../../lib/agent/form.ts";
import { Answer } from "../../lib/deadlines/versions/answer.ts";

/** A model's answer about a contract, in `guidata`. What is not given is not stated. */
export function filled(given) {
  const fields = Answer.keyof().options.map((field) => [field, given[field] ?? NOT_STATED]);
  return { ...Object.fromEntries(fields), documento: given.documento ?? "contratto" };
}
