package rank

// A word of the question gives a table evidence: the word's rarity, which is at
// most 1, times a weight for where the table has it.
const (
	inTableName   = 1.1
	inColumnName  = 1.0
	inSourceName  = 1.0
	inTitle       = 1.0
	inDescription = 0.8 // or in a section label
	inNote        = 0.6
	inWholeCell   = 0.8
	inPartOfCell  = 0.5
)

// These scale the evidence by how the word was matched.
const (
	unstemmed   = 1.15 // as it stands, or as its plural
	mistyped    = 0.7
	relatedWord = 0.7 // "client" for customer
	commonWord  = 0.4 // a plain word, in a cell
	shortened   = 0.3 // "temperature" for temp; too little for a match alone, or carpets would be cars
	loneGlyph   = 0.3 // one character of a longer name
)

// These scale a word by the part that it plays in the question.
const (
	operatorWeight   = 0.4
	incidentalWeight = 0.5 // for a verb, a name or a number that a table lacks, in that table's coverage
)

// These are added to a table's summed evidence.
const (
	subjectBonus  = 0.4 // times the share of its name that the question says
	headBonus     = 0.3 // if it says the last word of that name
	columnBonus   = 0.4 // for each word of a column's name that it says in full
	meaningWeight = 3.0 // times its closeness in meaning
)

// These are the margins by which a match must lead every other table.
const (
	matchMargin = 0.5 // in score
	namedMargin = 0.3 // in evidence too, where the question names both
	decisive    = 0.4 // in evidence alone, if they have the same columns; a plain word in a cell gives less
)

// These are the shares of the question that a table must cover.
const (
	matchCoverage        = 0.5 // for a match
	unknownMatchCoverage = 0.7 // for a match, where no table has one of the nouns
	relatedCoverage      = 0.2 // to be offered
	unknownCoverage      = 0.3 // to be offered, where no table has one of the words
	namedCoverage        = 0.2 // is added for a table that the question names
)
