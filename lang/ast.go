package lang

import "fray/rules/dice"

// Node is any part of a script.
type Node interface{ Pos() Span }

// Expr is an expression.
type Expr interface {
	Node
	expr()
}

type (
	// Int is a whole number.
	Int struct {
		Span
		Value int64
	}
	// Bool is true or false.
	Bool struct {
		Span
		Value bool
	}
	// Text is quoted text with nothing embedded, or a bare word that stands for itself.
	Text struct {
		Span
		Value string
	}
	// Template is quoted text with {expressions}.
	Template struct {
		Span
		Parts []Expr
	}
	// Name is a combatant's name written as a bare word.
	Name struct {
		Span
		Text string
	}
	// Var is a $variable.
	Var struct {
		Span
		Name, Key string
	}
	// State is one of the bare words that read the game.
	State struct {
		Span
		Word StateWord
	}
	// Dice is a dice term. CountFrom, if set, replaces its Count. With Holes, Term is
	// only a pattern: Fill gives the term to validate and roll.
	Dice struct {
		Span
		Term      *dice.Term // shared with others that are written alike, so never changed
		Word      string     // as written, without CountFrom, and with () for each hole
		CountFrom Expr
		Holes     []Hole // in the order written
	}
	// Unary is `not` or a minus sign.
	Unary struct {
		Span
		Op Op
		X  Expr
	}
	// Chain is operands joined by operators of one precedence, from the left. It
	// is flat so that a long sum is not a deep tree. A comparison, or In, has one Link.
	Chain struct {
		Span
		First Expr
		Links []Link
	}
	// Call is a call of a built-in or defined function.
	Call struct {
		Span
		Name *Var
		Args []Expr
	}
	// Property is X.Name.
	Property struct {
		Span
		X    Expr
		Name *Var
	}
	// List is [A, B].
	List struct {
		Span
		Items []Expr
	}
	// Item is X[Index].
	Item struct {
		Span
		X, Index Expr
	}
	// Range is From..To. It stands only as the right operand of In.
	Range struct {
		Span
		From, To Expr
	}
	// IfElse is `Then if Cond else Else`.
	IfElse struct {
		Span
		Then, Cond, Else Expr
	}
)

// Link is an operator and its right operand.
type Link struct {
	At Span
	Op Op
	X  Expr
}

// StateWord is a word that reads the game.
type StateWord uint8

const (
	LastWord StateWord = iota
	RoundWord
	TurnWord
	WinnerWord
)

// StateWords are the words for each StateWord.
var StateWords = []string{"last", "round", "turn", "winner"}

// Op is an operator.
type Op uint8

const (
	Or Op = iota
	And
	Not
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	In // its right operand is a list or a Range
	Plus
	Minus
	Times
	Divide
	Mod
)

var opNames = []string{"or", "and", "not", "==", "!=", "<", "<=", ">", ">=", "in", "+", "-", "*", "/", "mod"}

func (op Op) String() string { return opNames[op] }

// Compares reports whether op is a comparison. In is not one, though it binds like one.
func (op Op) Compares() bool { return Equal <= op && op <= GreaterEqual }

// Stmt is a statement.
type Stmt interface {
	Node
	stmt()
}

type (
	// Command is a statement that the table of forms describes in full.
	Command struct {
		Span
		Form   *Form
		Word   Span     // its keyword or verb
		Args   []Arg    // as written; an action starts with its actors, one Arg for each
		Action *Command // of `odds ACTION`
		Body   *Block   // of `plan`, and of `use` with its text in place

		Defaults bool // it is a kind's options, bound to its parent's Form: it has no name, and nothing is required

		// IfNamedSide is set where an Arg is OfSide, but the same words also make sense with a combatant
		// named Side, as in `heal Side $n`. That reading wins if there is one. Inspect does not visit it.
		IfNamedSide *Command
	}
	// Unbound is well-formed words and values that fit no Form, but might once a script's verbs, kinds
	// and stats are known. Vocabulary.Bind makes it a Command, or says what is wrong with it.
	// Bind reads the text again, so an Unbound with a Command's Span binds that command afresh.
	Unbound struct {
		Span
		Mentions []string // as in Broken
		Defaults bool     // it is what follows a kind's `like`: the parent's word, and options

		mode      Mode
		asWritten []int32 // the offsets of tokens that the formatter must not tidy, as their meaning is not yet known
	}
	// Assign is `let`, `param` or a plain assignment. It has either a Var or a Property.
	Assign struct {
		Span
		Declares Declares
		Var      *Var
		Property *Property
		Change   Change
		Value    Expr
	}
	// Given supplies real dice to its Body.
	Given struct {
		Span
		// Each roll starts at an Arg with NewRoll. It is one or more faces, a nil Value for `?`, or one *Bool.
		Rolls []Arg
		Body  *Block
		// With Unbraced, Body holds just the next statement. That stands where the Given does, in no scope of its own.
		Unbraced bool
	}
	// If is `if` with its `else if` arms; an `else` is an arm with no condition.
	If struct {
		Span
		Arms []Arm
	}
	// Control is a statement of a keyword, perhaps a value, and perhaps a block.
	Control struct {
		Span
		Flow  Flow
		Value Expr
		Body  *Block
	}
	// For loops over a range (with To), a side, or a list.
	For struct {
		Span
		Var   *Var
		Items []Expr
		To    Expr
		Side  Expr
		Body  *Block
	}
	// Define declares a function.
	Define struct {
		Span
		Name     *Var
		Params   []*Var
		Defaults []Expr // one for each of Params; nil where it has none
		Body     *Block
	}
	// Bare is an expression by itself: a call or, in the REPL, anything.
	Bare struct {
		Span
		X     Expr
		Rolls []Arg // its real dice. X is then a Call or, in the REPL, a Name that should be a table's.
	}
	// Sheet is a stat block as books print it: `Space Marines (Level 3; 6/6/6; damage 4d6), enemies`.
	Sheet struct {
		Span
		Name   *Text // its words, parted by single spaces
		Fields []Field
		Side   *Text // or nil
	}
	// Broken is a statement with a syntax error. Mentions holds its words, folded,
	// so that what it may have declared is not also reported as unknown.
	Broken struct {
		Span
		Mentions []string
		Body     *Block
	}
)

// The five declarations, and their pieces. A declaration's Span is its whole text, with any block.
// Its Help is the comment lines just above it, joined by spaces. Each word in it is a Var, for its place and its folded Key.
type (
	// StatDecl is `stat NAME = DEFAULT` or, with Derived, `stat NAME is EXPRESSION`.
	StatDecl struct {
		Span
		Help    string
		Name    *Var
		Derived bool
		Value   Expr
		For     []*Var

		bareDice Span // the first dice of Value that are outside all brackets, if any
	}
	// RuleDecl is `rule NAME before|after EVENT { ... }`. `rule NAME VALUE`, with on and off, is a Command.
	RuleDecl struct {
		Span
		Help  string
		Name  *Var // a word, or the text in quotes
		After bool
		Event *Var
		For   []*Var
		Cond  Expr // or nil
		Body  *Block
	}
	// TableDecl is `table NAME on EXPRESSION { ROW... }`.
	TableDecl struct {
		Span
		Help     string
		Name     *Var
		Params   []*Var
		Defaults []Expr // as in Define
		On       Expr
		Rows     []*Row // as written, which need not be lowest first

		faulty bool // a row with a syntax error is left out
	}
	// Row is a row of a table. It has either a Value or a Body, and is never in a Block.
	Row struct {
		Span
		Range    Span
		From, To int64 // both are in the row; To is math.MaxInt64 for 12+
		Value    Expr
		Body     *Block
	}
	// VerbDecl is `verb WORD $target { ... }`.
	VerbDecl struct {
		Span
		Help    string
		Name    *Var
		Target  *Var // or nil
		Several bool // Target is written $targets...
		For     []*Var
		Options []*Option // taken from the start of its block
		Body    *Block    // the rest of its block
	}
	// Option is `option WORD = DEFAULT`. One that is left in a Block is misplaced, and Check says so.
	Option struct {
		Span
		Name  *Var
		Value Expr

		bareDice Span
	}
	// KindDecl is `kind WORD like KIND OPTION... { ... }`.
	KindDecl struct {
		Span
		Help    string
		Name    *Var
		Like    *Var     // or nil
		Options *Unbound // set whenever Like is, even with no options
		Body    *Block   // or nil; it holds only StatDecl, VerbDecl, RuleDecl, Member and Broken
	}
	// Member is a line of a kind's block. Initiative and side have a Value, and the others a Body.
	Member struct {
		Span
		Word  MemberWord
		Value Expr // a side's bare word is a Text
		Body  *Block
	}
)

// MemberWord is the keyword of a Member.
type MemberWord uint8

const (
	TurnMember MemberWord = iota
	InitiativeMember
	SideMember
	DamageMember
	HealMember
)

// MemberWords are the words for each MemberWord.
var MemberWords = []string{"turn", "initiative", "side", "damage", "heal"}

// Change is the sign of an Assign.
type Change uint8

const (
	Becomes Change = iota // =
	Gains                 // +=
	Loses                 // -=
)

// Block is statements in braces.
type Block struct {
	Span
	Stmts []Stmt
}

// Field is one figure of a Sheet.
type Field struct {
	Span
	Label string // its words, folded and parted by single spaces, as in "squad size"; it may be empty
	// Value is an *Int; a *Dice, or a *Chain of one with a constant; or, for numbers with slashes
	// and runs, a *Text with no spaces in it, such as "6×40/2".
	Value Expr
}

// Arm is one branch of an If.
type Arm struct {
	Cond Expr
	Body *Block
}

// Declares is what an Assign declares.
type Declares uint8

const (
	Nothing Declares = iota
	Let
	Param
)

// Flow is the keyword of a Control.
type Flow uint8

const (
	While Flow = iota
	Repeat
	When
	EveryRound
	ExpectError
	Break
	Return
	Continue
)

// Arg is one value of a Command, or a flag. Where a slot takes a name, the value may
// also be a Property, an Item or a List.
type Arg struct {
	Span
	Key   Key
	Part  *Part
	Slot  *Slot // nil for a flag
	Value Expr  // nil for `?` among rolls, and for a flag unless it is a Switch with a value after it

	Opens     bool // it is the first of its Part, and its Span starts at the option's word
	NewRoll   bool // it is the first face of a roll
	OfSide    bool // it is `side S` in a Many part, and its Value is the side, as for a Term
	Bracketed bool // its value is written in parentheses
}

// Arg returns the first argument with that key, or nil.
func (c *Command) Arg(key Key) *Arg {
	for i := range c.Args {
		if c.Args[i].Key == key {
			return &c.Args[i]
		}
	}
	return nil
}

func (*Int) expr()      {}
func (*Bool) expr()     {}
func (*Text) expr()     {}
func (*Template) expr() {}
func (*Name) expr()     {}
func (*Var) expr()      {}
func (*State) expr()    {}
func (*Dice) expr()     {}
func (*Unary) expr()    {}
func (*Chain) expr()    {}
func (*Call) expr()     {}
func (*Property) expr() {}
func (*List) expr()     {}
func (*Item) expr()     {}
func (*Range) expr()    {}
func (*IfElse) expr()   {}

func (*Command) stmt()   {}
func (*Assign) stmt()    {}
func (*If) stmt()        {}
func (*Control) stmt()   {}
func (*For) stmt()       {}
func (*Define) stmt()    {}
func (*Bare) stmt()      {}
func (*Broken) stmt()    {}
func (*Unbound) stmt()   {}
func (*Given) stmt()     {}
func (*StatDecl) stmt()  {}
func (*RuleDecl) stmt()  {}
func (*TableDecl) stmt() {}
func (*Row) stmt()       {}
func (*VerbDecl) stmt()  {}
func (*Option) stmt()    {}
func (*KindDecl) stmt()  {}
func (*Member) stmt()    {}
func (*Sheet) stmt()     {}

// Keys returns the Key of each word.
func Keys(words []*Var) (keys []string) {
	for _, word := range words {
		keys = append(keys, word.Key)
	}
	return keys
}

// IsSum reports whether the chain adds and subtracts.
func (c *Chain) IsSum() bool { return c.Links[0].Op == Plus || c.Links[0].Op == Minus }
