package words

import (
	"strings"
	"unicode"
)

// Role is the part that a word plays in a question about a table.
type Role uint8

// The roles.
const (
	// Content says what the question is about.
	Content Role = iota
	// Operator usually says what to do ("list", "average"), but may be a
	// header too. A table is not marked down for lacking it.
	Operator
	// Filler is a word of grammar, such as "the".
	Filler
)

// RoleOf returns the role of a word, or of a pair of glyphs.
func RoleOf(word string) Role {
	switch {
	case fillers[word]:
		return Filler
	case operators[word] || operators[strings.TrimSuffix(word, "s")] || comparisons[word]:
		return Operator
	case strings.IndexFunc(word, func(r rune) bool { return !unicode.Is(unicode.Hiragana, r) }) < 0:
		return Operator // Japanese writes its grammar in hiragana, and few of its nouns
	}
	return Content
}

// Compares reports whether a number that follows the word is a bound ("above
// 1000", "before 2026"), and so names no row and no table.
func Compares(word string) bool { return comparisons[word] }

// Contrasts reports whether a word sets one period or place against others, as
// in "since March" and "the North's share".
func Contrasts(word string) bool { return contrasts[word] }

// IsPadding reports whether a word in a table's name says nothing of its rows,
// as in "Sheet1" and "orders export final".
func IsPadding(word string) bool { return padding[word] }

var fillers = set(`a an the of in on at to for from by with without into onto about as per via and or but nor not no
	if then so that this these those there here it its they them their theirs he she him his her we us our ours you your
	i me my mine who whom whose which what when where why how is are was were be been being am do does did doing done
	have has had having can could will would shall should must might s t d ll re ve m don doesn didn isn aren wasn hasn
	haven please also just only ever never either neither both each every all any some such other another same too very
	many much more less fewer whether while during against toward towards upon around within among across along through out up down off yet still well
	everything everyone everybody anything anyone something someone
	的 了 吗 嗎 呢 吧 是 有 在 和 与 與 或 我 你 们 們 这 這 那 哪 些 个 個 谁 誰 请 請 几 幾 每 各 按 把 从 從 里 裡 什 么 麼 何 誰 多 少 都 为 為`)

var operators = set(`list listed show shown find give tell return display get got see look want need know provide
	retrieve fetch compute calculate count number total sum average avg mean median maximum max minimum min highest lowest
	largest smallest biggest greatest fewest higher lower larger smaller bigger greater longer shorter longest shortest
	high low best worst first last latest earliest newest recent recently next previous current currently now today
	yesterday ago ascending descending increasing decreasing alphabetical alphabetically lexicographic reverse sort
	sorted ordered ordering group grouped distinct different unique various common commonly frequent frequently frequency
	often corresponding respective respectively associated related information info data detail record row entry entries
	table sheet spreadsheet workbook column value file export final copy exist contain containing include including named
	called equal exactly one two three four five six seven eight nine ten once twice single multiple overall altogether
	combined kind made make take taken took looking happen happened appear think help use used using belong come came go like letter word substring start end year month week day
	time far compare check whether determine identify analyze analyse analysis round rounded decimal result answer dataset variable field
	correlation correlated coefficient pearson deviation variance percentile quartile distribution skewness kurtosis outlier regression statistic
	多少 什么 什麼 哪些 一共 总共 總共 合计 合計 总计 總計 平均 最高 最低 最大 最小 最多 最少 列出 显示 顯示 查询 查詢 查找 告诉 告訴 请问 請問
	所有 全部 排序 统计 統計 今年 去年 昨年 今月 先月 本月 上月 今天 今日 一覧 表示 件数 教え 総 总 總 年 月 日 数 數 件 別`)

var comparisons = set(`than above below over under least most between before after since until exceed exceeds exceeding
	top bottom except excluding 以上 以下 以前 以后 以後 以降 之前 之后 之後 未満 超过 超過 大于 大於 小于 小於 高于 高於 低于 低於`)

var contrasts = set(`than before after since until till through onward onwards between except excluding outside besides apart without not but
	compare compared comparison versus vs against relative other others rest across share percent percentage proportion fraction rank
	previous prior next following change changed growth grew grow trend increase decrease cumulative ytd 以前 以后 以後 以降 之前 之后 之後 比 外`)

var padding = set(`sheet tab table data list info export report final copy draft new old latest raw master fy csv book workbook spreadsheet untitled download`)

var irregular = map[string]string{
	"people": "person", "children": "child", "men": "man", "women": "woman", "sold": "sale", "paid": "pay",
	"bought": "buy", "spent": "spend", "taught": "teach", "won": "win", "sent": "send", "built": "build",
	"skus": "sku", "lost": "loss", "born": "birth", "wrote": "write", "written": "write",
}

func set(list string) map[string]bool {
	m := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		m[word] = true
	}
	return m
}
