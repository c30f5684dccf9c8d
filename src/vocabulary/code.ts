import { wordSet } from './word-set.js';

/** The words that open a declaration in the common languages, by what they declare. */
export const DECLARING_WORDS = {
  type: 'class struct enum interface record trait type protocol mixin module mod model',
  function: 'def defp fn fun func function',
  value: 'const let var val',
};

/** Before a name and a bracket, these make a call and no method. */
export const CALLING_WORDS = `assert await case const defer else for go guard if match new not raise
  return switch throw try while yield`;

/** Of the common languages, with the types and values that they build in. */
export const KEYWORDS = wordSet(`
  abstract any as assert async await bool boolean break case catch class const continue crate
  def defer do dyn elif else enum except export extends false False final finally float fn for from
  func function if impl implements import in instanceof int interface is lambda let loop mod mut nil
  None not null number object of override package pass private protected pub public raise return self
  Self static str string String struct super switch this throw trait true True try type typeof
  undefined unknown use var void where while with yield Some Ok Err Option Result Vec Box Promise`);

/** Many a file has a variable of such a name. It is a symbol in `get()` or `Cart.get` only. */
export const PLAIN_WORDS = wordSet(`
  a all app args b body build c code config content context count ctx data db default describe
  dir e end err error event expect file format get i id index init input it item items key kind label
  length line list log logger main map message mode n name new next ok on options out output params
  path props query req request res response result root run s set size source start state status t
  target test tests text time title to url user v value values version x y`);

/** With `.js`, these are products and no files. */
export const PRODUCTS = wordSet(`
  node next nuxt nest vue react express three d3 chart ember angular alpine solid
  backbone moment day p5 pixi socket highlight video auth pdf fabric transformers`);
