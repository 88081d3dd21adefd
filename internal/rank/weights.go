package rank

const (
	inTableName   float32 = 1.1
	inColumnName  float32 = 1
	inSourceName  float32 = 0.9
	inDescription float32 = 0.8
	inWholeCell   float32 = 0.8
	inPartOfCell  float32 = 0.5
	commonWord    float32 = 0.5
	loneGlyph     float32 = 0.3

	operatorWeight float32 = 0.4
	relatedWord    float32 = 0.6
	mistyped       float32 = 0.7
	shortened      float32 = 0.5

	subjectBonus float32 = 0.6
	headBonus    float32 = 0.4
	columnBonus  float32 = 0.3

	matchMargin float32 = 0.3
	matchCover  float32 = 0.5
	noneCover   float32 = 0.2
	namedCover  float32 = 0.2
)
