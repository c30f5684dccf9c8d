/** Computes the answer for each key once. */
export function once<Key extends unknown[], Answer>(
  compute: (...key: Key) => Answer,
): (...key: Key) => Answer {
  const answers = new Map<string, { answer: Answer }>();
  return (...key) => {
    const name = JSON.stringify(key);
    const known = answers.get(name) ?? { answer: compute(...key) };
    answers.set(name, known);
    return known.answer;
  };
}

/** Computes the value when it is first asked for. */
export function lazy<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}
