import { applied, type CodeReference, type Definition, named, type TypeShape } from './model.js';

type Replace = (name: string) => CodeReference | null;

function inShape(shape: TypeShape, replace: Replace): TypeShape {
  return {
    ...shape,
    members: shape.members.map((it) => inDefinition(it, replace)),
    bases: shape.bases.map((it) => withNames(it, replace)),
  };
}

function inDefinition(definition: Definition, replace: Replace): Definition {
  const { value, shape, signature } = definition;
  const parameters = (signature?.parameters ?? []).map((it) =>
    it.type ? { ...it, type: withNames(it.type, replace) } : it,
  );
  return {
    ...definition,
    ...(value && { value: withNames(value, replace) }),
    ...(shape && { shape: inShape(shape, replace) }),
    ...(signature && { signature: { ...signature, parameters } }),
  };
}

/** The reference with each name replaced, at any depth. Null if the name that it starts from is. */
export function withNames(reference: CodeReference | null, replace: Replace): CodeReference | null {
  if (!reference || reference.kind === 'module' || reference.kind === 'typeParameter')
    return reference;
  if (reference.kind === 'inline')
    return { ...reference, shape: inShape(reference.shape, replace) };
  const written = ('name' in reference && reference.typeArguments) || [];
  const typeArguments = written.map((it) => withNames(it, replace));
  if (reference.kind === 'name') return applied(replace(reference.name), typeArguments);
  const of = withNames(reference.of, replace);
  return of && { ...reference, of, ...(written.length > 0 && { typeArguments }) };
}

/**
 * The definitions of something generic, with its type parameters told from the file's names.
 * Those of a function are unknown, since each call infers its own.
 */
export function withTypeParameters(definitions: Definition[], names: string[]): Definition[] {
  if (names.length === 0) return definitions;
  return definitions.map((definition) =>
    inDefinition(definition, (name) => {
      const index = names.indexOf(name);
      if (index < 0) return named(name);
      return definition.kind === 'type' ? { kind: 'typeParameter', index } : null;
    }),
  );
}
