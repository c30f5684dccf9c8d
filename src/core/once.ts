/** Computes the answer once for the same arguments, or for those that `nameOf` gives one name. */
export function once<Key extends unknown[], Answer>(
  compute: (...key: Key) => Answer,
  nameOf: (key: NoInfer<Key>) => string = JSON.stringify,
): (...key: Key) => Answer {
  const answers = new Map<string, { answer: Answer }>();
  return (...key) => {
    const name = nameOf(key);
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
