package lang

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	plex "github.com/alecthomas/participle/v2/lexer"
)

// This file is Fray's grammar. Participle reads every statement with it.
//
// It sees one statement at a time, up to any opening brace (split.go), so that
// each faulty statement gets an error of its own. Quoted words and signs stand
// for themselves, and names with a capital are classes of token (classify.go).
// The rules are left-factored and read with no lookahead, so nothing is read twice.
// A `(?! …)` changes no meaning: it saves trying alternatives that cannot fit.

type statementRule struct {
	Command     *commandRule  `parser:"  @@"`
	Sentence    *sentenceRule `parser:"| (?! Control) @@"`
	Let         *bindingRule  `parser:"| 'let' @@"`
	Param       *bindingRule  `parser:"| 'param' @@"`
	If          *exprRule     `parser:"| 'if' @@ '{'"`
	Else        *elseRule     `parser:"| @@ '{'"`
	While       *exprRule     `parser:"| 'while' @@ '{'"`
	Repeat      *exprRule     `parser:"| 'repeat' @@ '{'"`
	For         *forRule      `parser:"| 'for' @@ '{'"`
	Break       bool          `parser:"| @'break'"`
	Define      *defineRule   `parser:"| 'define' @@ '{'"`
	Return      *returnRule   `parser:"| @@"`
	When        *exprRule     `parser:"| 'when' @@ '{'"`
	EveryRound  bool          `parser:"| @'every' 'round' '{'"`
	ExpectError bool          `parser:"| @'expect' 'error' '{'"`
	Continue    bool          `parser:"| @'continue'"`
	Inquiry     *inquiryRule  `parser:"| @@"`
}

// A command is a keyword, then words and values: `tag Vera Pinned rounds 2`.
// What they mean is for its Form to say, afterwards (bind.go).
type commandRule struct {
	Keyword match      `parser:"@Keyword"`
	Items   []itemRule `parser:"((?! EOF) @@)*"`
	Brace   match      `parser:"@'{'?"`
}

// A sentence starts with whom or what it is about. It is an action, `Vera attack Gang dm 1`;
// an assignment, `$n = 2` or `Cult.morale -= 1`; or a value by itself, `volley(Vera)` or `Loot() rolls 7`.
type sentenceRule struct {
	Subject itemRule     `parser:"@@"`
	Verb    match        `parser:"( @Verb"`
	Items   []itemRule   `parser:"  ((?! EOF) @@)*"`
	Equals  match        `parser:"| @('=' | '+=' | '-=')"`
	Value   *exprRule    `parser:"  @@"`
	Several *severalRule `parser:"| (?! EOF) ( @@"`
	Rolled  *rolledRule  `parser:"           | @@ ) )?"`
}

// The rest of an action with several actors: `, Bob attack Gang`
type severalRule struct {
	Others []itemRule `parser:"(ActorComma @@)+"`
	Verb   match      `parser:"@Verb"`
	Items  []itemRule `parser:"((?! EOF) @@)*"`
}

// `rolls 6 4, 3`
type rolledRule struct {
	Word  match      `parser:"@'rolls'"`
	Faces []itemRule `parser:"((?! EOF) @@)*"`
}

// An inquiry asks about an action instead of making it: `odds Vera attack Gang`.
type inquiryRule struct {
	Keyword match         `parser:"@Inquiry"`
	Command *commandRule  `parser:"( @@"`
	Action  *sentenceRule `parser:"| @@ )"`
}

// The items of a command or an action are words and values, such as `Gang`, `level`, `3` or `$n`;
// longer values, such as `1d3 + 1`; and marks: a comma, a question mark or a file name.
type itemRule struct {
	Words match     `parser:"  @(Word+)"`
	Mark  match     `parser:"| @Mark"`
	Value *exprRule `parser:"| @@"`
}

// Words and values that no Form is known for yet (unbound.go).
type unboundRule struct {
	Items []itemRule `parser:"((?! EOF) @@)+"`
}

// `$n = 2`
type bindingRule struct {
	Var   match    `parser:"@Atom '='"`
	Value exprRule `parser:"@@"`
}

// `else`, or `else if $n > 2`
type elseRule struct {
	Cond *exprRule `parser:"'else' ('if' @@)?"`
}

// `$x in side enemies`, `$i in 1..3` or `$x in Vera, Bob`
type forRule struct {
	Var   match      `parser:"@Atom 'in'"`
	Side  *exprRule  `parser:"( 'side' @@"`
	First *exprRule  `parser:"| @@"`
	To    *exprRule  `parser:"  ( '..' @@"`
	Rest  []exprRule `parser:"  | (',' @@)+ )? )"`
}

// `volley($who, $times = 2)`
type defineRule struct {
	Name   match       `parser:"@(Callee | Atom)"`
	Params []paramRule `parser:"'(' (@@ (',' @@)*)? ')'"`
}

type paramRule struct {
	Var     match     `parser:"@Atom"`
	Default *exprRule `parser:"('=' @@)?"`
}

type returnRule struct {
	Value *exprRule `parser:"'return' @@?"`
}

// An expression is read flat, which is far quicker than a rule for each
// precedence. From loosest to tightest, the operators are (expr.go):
//
//	A if C else B
//	or
//	and
//	not
//	==  !=  <  <=  >  >=  in, which A..B may follow
//	+  -
//	*  /  mod, and x before a number
//	a sign
type exprRule struct {
	First operandRule `parser:"@@"`
	Links []linkRule  `parser:"@@*"`
}

type linkRule struct {
	Operator match       `parser:"@Operator"`
	Operand  operandRule `parser:"@@"`
}

// `3d6`, `"text"`, `$n`, `max(1, 2)`, `(1 + 2)`, `[1, 2]`, `-2` or `not Gang.standing`
type operandRule struct {
	Atom     match        `parser:"( @Atom"`
	Prefixes match        `parser:"| @(Prefix+)"`
	Prefixed *operandRule `parser:"  @@"`
	Call     *callRule    `parser:"| @@"`
	Group    *groupRule   `parser:"| @@"`
	List     *listRule    `parser:"| @@ )"`
	Steps    []stepRule   `parser:"(Step @@)*"`
}

// What follows the dot of `.size`, or the opening bracket of `[1]`
type stepRule struct {
	Property match     `parser:"  @Property"`
	Index    *exprRule `parser:"| @@"`
	Close    match     `parser:"  @']'"`
}

// `[1, 2]`
type listRule struct {
	Open  match      `parser:"@'['"`
	Items []exprRule `parser:"((?! ']') @@ (',' @@)* LastComma?)?"`
	Close match      `parser:"@']'"`
}

// `max(1, 2)`. It may prove to be an option with no space before its value: `size(2)d6`.
type callRule struct {
	Name  match      `parser:"@Callee"`
	Open  match      `parser:"@'('"`
	Args  []exprRule `parser:"((?! ')') @@ (',' @@)*)?"`
	Close match      `parser:"@')'"`
	Dice  match      `parser:"@DiceTail?"`
}

// `(1 + 2)`, or the count of dice in `($n)d6`
type groupRule struct {
	Open  match     `parser:"@'('"`
	Value *exprRule `parser:"@@"`
	Close match     `parser:"@')'"`
	Dice  match     `parser:"@DiceTail?"`
}

// A declaration adds to the language. Its names are of the class Word, whatever they are.
type declarationRule struct {
	Stat   *statRule   `parser:"  'stat' @@"`
	Rule   *ruleRule   `parser:"| 'rule' @@ '{'"`
	Table  *tableRule  `parser:"| 'table' @@ '{'"`
	Verb   *verbRule   `parser:"| 'verb' @@ '{'"`
	Kind   *kindRule   `parser:"| 'kind' @@"`
	Option *optionRule `parser:"| 'option' @@"`
	Member *memberRule `parser:"| @@"`
}

// `nerve = 7 for squad`, or `thin is $me.size < 3`
type statRule struct {
	Name    match      `parser:"@Word"`
	Derived bool       `parser:"('=' | @'is')"`
	Value   exprRule   `parser:"@@"`
	For     *kindsRule `parser:"@@?"`
}

// `Reflec before damage for character if this.weapon.laser`
type ruleRule struct {
	Name  match      `parser:"@Word"`
	After bool       `parser:"('before' | @'after')"`
	Event match      `parser:"@Word"`
	For   *kindsRule `parser:"@@?"`
	Cond  *exprRule  `parser:"('if' @@)?"`
}

// `Loot($dm = 0) on d100 + $dm`
type tableRule struct {
	Name   match       `parser:"@Word"`
	Params []paramRule `parser:"('(' (@@ (',' @@)*)? ')')?"`
	On     exprRule    `parser:"'on' @@"`
}

// `suppress $foes... for character`
type verbRule struct {
	Name    match      `parser:"@Word"`
	Target  match      `parser:"(@Word"`
	Several bool       `parser:" @'...'?)?"`
	For     *kindsRule `parser:"@@?"`
}

// `loud = false`
type optionRule struct {
	Name  match    `parser:"@Word '='"`
	Value exprRule `parser:"@@"`
}

// `marines like squad level 3`
type kindRule struct {
	Name  match      `parser:"@Word"`
	Like  match      `parser:"('like' @Word"`
	Items []itemRule `parser:" ((?! EOF) @@)*)?"`
	Brace match      `parser:"@'{'?"`
}

// `damage {`, or `initiative d20 + 3`
type memberRule struct {
	Block bool      `parser:"  ('turn' | 'damage' | 'heal') @'{'"`
	Value *exprRule `parser:"| ('initiative' | 'side') @@"`
}

// `for squad, goons`
type kindsRule struct {
	Kinds []wordRule `parser:"'for' @@ (',' @@)*"`
}

type wordRule struct {
	Word match `parser:"@Word"`
}

// A row of a table: `7: "gold"`, `-3..0: 1`, `01-40 {` or `12+ {`
type rowRule struct {
	From  boundRule  `parser:"@@"`
	To    *boundRule `parser:"( ('..' | Dash) @@"`
	Plus  bool       `parser:"| @'+' )?"`
	Value *exprRule  `parser:"( ':' @@ | '{' )"`
}

type boundRule struct {
	Minus  bool  `parser:"@'-'?"`
	Digits match `parser:"@Word"`
}

// `Space Marines (Level 3; 6/6/6; damage 4d6), enemies.`
type sheetRule struct {
	Name   match       `parser:"@(Word+)"`
	Fields []fieldRule `parser:"'(' @@ ((';' | ',') @@)* ')'"`
	Side   match       `parser:"(',' @Word)? '.'?"`
}

type fieldRule struct {
	Label match    `parser:"@(Word+)?"`
	Value exprRule `parser:"@@"`
}

// match is the tokens that the grammar captured, or nil. The offset of each is its index in the statement.
type match = []plex.Token

// Each grammar is built when it is first needed.
var (
	statementGrammar   = sync.OnceValue(build[statementRule])
	unboundGrammar     = sync.OnceValue(build[unboundRule])
	declarationGrammar = sync.OnceValue(build[declarationRule])
	sheetGrammar       = sync.OnceValue(build[sheetRule])
	rowGrammar         = sync.OnceValue(build[rowRule])
)

func build[Rule any]() *participle.Parser[Rule] {
	return participle.MustBuild[Rule](participle.Lexer(classes{}), participle.UseLookahead(0))
}

// exprGrammar reads the {expressions} in quoted text, and the (expressions) in dice.
var exprGrammar = sync.OnceValue(func() *participle.Parser[exprRule] {
	parser, err := participle.ParserForProduction[exprRule](statementGrammar())
	if err != nil {
		panic(err)
	}
	return parser
})

var allowTrailing = participle.AllowTrailing(true)

// read runs a grammar over a statement. It returns the tree, and the index of the first token that is not in it.
// If the rule is not whole, the tree holds what came before that token.
func read[Rule any](grammar *participle.Parser[Rule], stream *plex.PeekingLexer) (rule *Rule, stop int, whole bool) {
	rule, err := grammar.ParseFromLexer(stream, allowTrailing)
	return rule, stream.Peek().Pos.Offset, err == nil
}
