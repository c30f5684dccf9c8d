/** Headings under which a spec says why the work is wanted. */
export const MOTIVE =
  /^(the )?(why( (now|this \w+))?|(background|context|motivation|problem|rationale)( (statement|frame)| (and|&|\/) \w+)?)$/;

/** Labels of what a reader may look at, and the work does not rely on. */
export const BACKGROUND_READING =
  /^(related( (files?|code|docs?|documents?|documentation|work|reading|links))?|see also|prior art|(further|background|recommended) reading|(research )?sources|context)$/;
