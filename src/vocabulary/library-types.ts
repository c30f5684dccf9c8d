/** A library's type by its full name, and the members that it gives an heir besides those of every object. */
export type LibraryType = readonly [name: RegExp, members?: RegExp];

/** `Iterable` is left out, since Kotlin gives it hundreds of extensions without an import. */
const OF_THE_JVM: LibraryType[] = [
  [/^(java\.io\.|android\.os\.)?(Serializable|Parcelable|Cloneable|Comparable)$/],
  [/^(java\.io\.|okio\.)?((Auto)?Closeable|Flushable|Runnable)$/, /^(close|flush|run)$/],
  [
    /^(java\.io\.IO|Runtime|Illegal(Argument|State))?Exception$/,
    /message|cause|stackTrace|suppressed/i,
  ],
  [/^androidx\.lifecycle\.(Android)?ViewModel$/, /^onCleared$|closeable|application/i],
  [/^okhttp3\.Interceptor$/, /^intercept$/],
  [
    /^org\.springframework\.data\.[a-z.]+\.((Jpa|Mongo|(List)?(Crud|PagingAndSorting))?Repository|JpaSpecificationExecutor)$/,
    /^(save\w*|insert|update|flush|count|find(One|By|ById|All|AllById)|exists(ById)?|delete(ById|All\w*|InBatch)?|get(One|ById|ReferenceById))$/,
  ],
];

/** PHPUnit 5 to 12: assertions, doubles, constraints, and what describes the running test. */
const OF_PHPUNIT = [
  'assert|expect|fail|mark|setUp|tearDown|run|on[CN]|register|provide|backup|preserve|data[A-Z]',
  'create(Mock|Stub|Partial|Configured|TestProxy|Result)|get(Mock|Stub|Object|Static)|prophesize',
  '(any(thing)?|at|atLeast(Once)?|atMost|exactly|never|once|callback|count(Of)?)$|return|throw',
  'is[A-Z]|has[A-Z]|logical|contains|equalTo|identicalTo|greaterThan|lessThan|matches|string[A-Z]',
  '(array|class|object)(Has|Equals)|(file|directory)Exists|attribute|readAttribute|iniSet',
  '(get|set)(Name|Size|Status|Result|Groups|Count|Data|Locale|Annotations|TestResultObject)$',
  '(get|set)(ActualOutput|Expected|Dependenc|DataSet|Provided|Backup|Run|Output|StatusMessage)',
  'set(Preserve|InIsolation|UseErrorHandler)|\\w*Assertion|addWarning|usesDataProvider',
  '(name(WithDataSet)?|size|status|result|output|groups|requires|sortId|toString)$',
];
/** What Symfony 4 to 8 adds to that. */
const OF_SYMFONY_TESTS =
  'boot|class$|container$|kernel$|(create|get)(Client|Kernel|Container)|ensureKernel|get(Mailer|Notifi)|\\w*Command$';

function startingWith(...beginnings: string[]): RegExp {
  return new RegExp(`^(${beginnings.join('|')})`);
}

/** By the name of the language that names them as a base. */
export const LIBRARY_TYPES: Partial<Record<string, LibraryType[]>> = {
  'TypeScript and JavaScript': [
    // An enum's values are strings or numbers.
    [
      /^enum$/,
      /^(to[A-Z]\w+|length|(char|codePoint)\w*At|\w*(With|ndexOf)|(trim|pad|replace|match|sub)\w*|at|concat|includes|localeCompare|normalize|repeat|search|slice|split)$/,
    ],
    [/^Error$/, /^(name|message|stack|cause|\w*[sS]tackTrace\w*|isError)$/],
    [
      /^(node:)?events\.(EventEmitter|default)$/,
      /^(on|once|off|emit|eventNames|\w*[lL]istener\w*|_\w+)$/,
    ],
  ],
  Python: [
    [/^(object|typing(_extensions)?\.(Protocol|Generic))$/],
    [/^typing(_extensions)?\.NamedTuple$/, /^(_\w+|count|index)$/],
    [/^(abc\.ABC(Meta)?|contextlib\.Abstract(Async)?ContextManager)$/, /^register$/],
    [
      /^(pydantic[\w.]*\.Base(Model|Settings)|sqlmodel\.SQLModel)$/,
      /^(_\w+|model_\w+|dict|json|copy|schema(_json)?|construct|validate|parse_(obj|raw|file)|from_orm|update_forward_refs|Config|metadata|sqlmodel_update)$/,
    ],
    [
      /^sqlalchemy[\w.]*\.(DeclarativeBase|declarative_base|MappedAsDataclass|AsyncAttrs)$/,
      /^(_\w+|metadata|registry|type_annotation_map|awaitable_attrs)$/,
    ],
    [/^(Exception|(Runtime|Value)Error)$/, /^(args|with_traceback|add_note)$/],
    [/^enum\.Enum$/, /^(name|value|_\w+_)$/],
    [
      /^(str|int|enum\.((Int|Str)Enum|(Int)?Flag)|django\.[\w.]+\.(Text|Integer)?Choices)$/,
      /^[^A-Z]/,
    ],
    [
      /^unittest\.(IsolatedAsyncio)?TestCase$/,
      /^(_|assert|fail|skipTest|subTest|enter|(async)?([sS]etUp|[tT]earDown)|(add|do)\w*Cleanup|addTypeEqualityFunc|(id|run|debug|maxDiff|longMessage|shortDescription|countTestCases|defaultTestResult)$)/,
    ],
  ],
  Java: OF_THE_JVM,
  Kotlin: OF_THE_JVM,
  'C#': [
    [/^(System\.)?I(Disposable|AsyncDisposable|Equatable|Comparable|Cloneable)$/],
    [/^I(Serializable|Formattable|(Equality)?Comparer)$/, /^(GetObjectData|Compare)$/],
    [
      /^(System\.)?Exception$/,
      /^(Message|Data|HResult|HelpLink|InnerException|Source|StackTrace|TargetSite|GetBaseException|GetObjectData)$/,
    ],
    [
      /^DbContext$/,
      /^((Add|Attach|Remove|Update|Find)(Range)?(Async)?|Entry|Set|Database|Model|ChangeTracker|ContextId|Sav(e|ed|ing)Changes\w*|On[A-Z]\w+|Configur\w+|FromExpression|GetValidationErrors)$/,
    ],
  ],
  PHP: [
    [/^(Stringable|Countable|JsonSerializable)$/, /^(__toString|count|jsonSerialize)$/],
    [
      /^(Runtime|Logic|Domain|InvalidArgument|UnexpectedValue)?Exception$|^Throwable$/,
      /^(get)?(message|code|file|line|trace(AsString)?|previous)$|^__/i,
    ],
    [/^PHPUnit\\Framework\.TestCase$/, startingWith(...OF_PHPUNIT)],
    [
      /^Symfony\\Bundle\\FrameworkBundle\\Test\.(Web|Kernel)TestCase$/,
      startingWith(...OF_PHPUNIT, OF_SYMFONY_TESTS),
    ],
    [
      /^Psr\\Log\.LoggerInterface$/,
      /^(log|emergency|alert|critical|error|warning|notice|info|debug)$/,
    ],
    // Laravel's models take any method and any attribute, but their constants are their own.
    [
      /^Illuminate\\(Database\\Eloquent|Foundation\\Auth|Notifications)\b/,
      /[a-z]|^(CRE|UPD)ATED_AT$/,
    ],
    [/^Prophecy\\PhpUnit\.ProphecyTrait$/, /prophe/i],
  ],
};

/** What derive macros add to a module, which has none of the members of Rust's types. */
export const IMPLICIT_EXPORTS: Partial<Record<string, RegExp>> = {
  Rust: /^(Mock\w+|\w+(Builder|Iter|Discriminants))$/,
};

/** The members that every type or module has, by language. */
export const IMPLICIT_MEMBERS: Partial<Record<string, RegExp>> = {
  'TypeScript and JavaScript':
    /^(constructor|prototype|toString|valueOf|hasOwnProperty|__\w+|mock(Return|Resolved|Rejected|Throw|Implementation|Clear|Reset|Restore|Name)\w*)$/,
  // Of every object, and of a mock that stands in for it.
  Python:
    /^(__\w+__|_[A-Z]\w*__\w+|assert_(called|awaited|not|any|has)\w*|return_value|side_effect|called|(call|await)_(count|args\w*)|(mock|method)_calls|(reset|configure|attach)_mock|mock_add_spec)$/,
  // What common derive macros and the standard traits add.
  Rust: /^(Mock\w+|\w+(Builder|Iter|Discriminants)|COUNT|VARIANTS|clone|default|from|into|try_\w+|to_\w+|as_\w+|parse\w*|builder|iter)$/,
  Java: /^(class|this|super|equals|hashCode|toString|get(Declaring)?Class|clone|wait|notify\w*|values|valueOf|name|ordinal|compareTo|INSTANCE|Companion|CREATOR|DefaultImpls|getEntries|copy|component\d+)$/,
  Kotlin:
    /^(class|javaClass|equals|hashCode|toString|let|run\w*|also|apply|take(If|Unless)|to|use|copy|component\d+|values|valueOf|entries|name|ordinal|compareTo|coerce\w+|rangeTo|declaringJavaClass|Companion|CREATOR|serializer|writeToParcel|describeContents)$/,
  // What every object has, and what the libraries of assertions and test doubles give it.
  'C#': /^(Equals|ReferenceEquals|GetHashCode|GetType|ToString|Deconstruct|(Memberwise)?Clone|Dispose(Async)?|CompareTo|HasFlag|HasValue|Value|GetValueOrDefault|Should\w*|Received\w*|DidNotReceive\w*|Returns\w*|Throws\w*|When\w*|ClearReceivedCalls|(Setup|Verify|Raise|Reset)(Get|Set|Add|Remove|Sequence|Property|All\w*|NoOtherCalls|Calls|Async)?|Object|As|Protected|Invocations|CallBase|DefaultValue|SetReturnsDefault|InSequence)$/,
  // What enums have, and what PHPUnit and Mockery give a mock that is typed as its class.
  PHP: /^(class|__construct|cases|from|tryFrom|name|value|expects|method|allows|should[A-Z]\w*|makePartial|reveal)$/,
  // What every object and enum has, and what GetX gives every object.
  Dart: /^(new|hashCode|runtimeType|toString|noSuchMethod|values|index|name|obs)$/,
};
