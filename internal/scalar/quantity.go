package scalar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// ParseQuantity is [ParseNumber] for text that may also end in any other unit,
// such as 9 kg, 21°C, 3 boxes or 0.025ETH. It takes any short word for a unit, so
// 12B is one too: [IsMeasure] and the rest of the column tell a unit from a code.
func ParseQuantity(s string, mark Mark) (Numeral, bool) {
	if n, ok := ParseNumber(s, mark); ok || len(s) > maxNumberLen {
		return n, ok
	}
	number, unit := CutUnit(s)
	if unit == "" {
		return Numeral{}, false
	}
	n, ok := ParseNumber(number, mark)
	if !ok || n.Unit != "" || n.Side != 0 || n.Shape == Code || n.Shape == BareExponent {
		return Numeral{}, false
	}
	n.Unit, n.Shape = unit, Quantity
	return n, true
}

// CutUnit splits text such as "9.5 kg" after its digits. The unit is "" unless
// what follows them is a known unit or one short word that names no month.
func CutUnit(s string) (number, unit string) {
	const longestUnit = 24 // in bytes
	end := len(s)
	if end > 2 && (s[end-1] == '2' || s[end-1] == '3') && isLetter(s[end-2]) {
		end-- // m2
	}
	for end > 0 && !isDigit(s[end-1]) {
		end--
	}
	number, unit = s[:end], Trim(s[end:])
	if end == 0 || unit == "" || len(unit) > longestUnit {
		return s, ""
	}
	if IsMeasure(unit) {
		return number, unit
	}
	word := strings.TrimSuffix(unit, ".")
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		return s, ""
	}
	if word = strings.ToLower(word); notUnits[word] || monthNumber(word) != 0 {
		return s, ""
	}
	return number, unit
}

// notUnits are words that follow a number and are no unit of it.
var notUnits = wordSet(`cr dr st nd rd th er re e ème º ª am pm bc ad bce ce approx est ca circa max plus or and to each total tbc tbd xs xl xxl xxxl`)

// IsMeasure reports whether a word is a well-known unit of measure, or one of
// those over another, such as km/h. A single capital letter never is, since 12B
// and 32W are more often a code or a size.
func IsMeasure(word string) bool {
	_, ok := findMeasure(strings.TrimSuffix(word, "."))
	if above, below, isRatio := strings.Cut(word, "/"); isRatio && !ok {
		_, ok = findMeasure(above)
		return ok && len(below) > 0 && !strings.ContainsAny(below, " /")
	}
	return ok
}

// findMeasure returns the first spelling of a well-known unit.
func findMeasure(word string) (string, bool) {
	if measure, ok := measures[word]; ok || utf8.RuneCountInString(word) < 2 {
		return measure, ok
	}
	if lower := strings.ToLower(word); !caseMatters[lower] {
		measure, ok := measures[lower]
		return measure, ok
	}
	return "", false
}

// caseMatters lists units that are something else in capitals, such as a US state or a million.
var caseMatters = wordSet("in mi mm ms ha")

// measures maps each spelling of a unit to the first on its list. Spellings in
// lower case match in any case.
var measures = func() map[string]string {
	bySpelling := map[string]string{}
	for unit := range strings.SplitSeq(`mg; µg,μg,mcg; g,gram,grams,г; kg,kgs,kilo,kilos,kilogram,kilograms,кг; t,tonne,tonnes; ton,tons; oz,ounce,ounces; lb,lbs,pound,pounds;
		nm; µm,μm; mm,мм; cm,см; m,meter,meters,metre,metres,м; km,kms,км; in,inch,inches,",″; ft,foot,feet; yd,yds,yard,yards; mi,mile,miles;
		m²,m2,sqm,sq m,㎡; km²,km2,sq km; cm²,cm2; ft²,sqft,sq ft,sq. ft; mi²,sq mi; ha; acre,acres; m³,m3,cbm; cm³,cm3,cc;
		ml,мл; cl; dl; l,ltr,liter,liters,litre,litres,л; gal,gallon,gallons; fl oz;
		ns; µs,μs; ms; s,sec,secs,second,seconds; min,mins,minute,minutes; h,hr,hrs,hour,hours,std; day,days; wk,wks,week,weeks; month,months; yr,yrs,year,years;
		mph; kph,kmh,km/h; mpg; rpm; bpm; fps; dpi; px; pt,pts,point,points; °; °C,℃,° C; °F,℉,° F; psi; bar; kPa; hPa; MPa; Nm; hp; dB;
		Hz; kHz; MHz; GHz; mV; kV; mA; mAh; Ah; mW; kW; MW; GW; Wh; kwh; MWh; GWh; kJ; cal; kcal; ppm;
		kB,KB; MB; GB; TB; KiB; MiB; GiB; TiB; kbps; Mbps; Gbps; pc,pcs,piece,pieces; ea; unit,units; stk,stück; шт; 個; 个; 件; 人; 台; 本; 枚`, ";") {
		spellings := strings.Split(strings.TrimSpace(unit), ",")
		for _, spelling := range spellings {
			bySpelling[spelling] = spellings[0]
		}
	}
	return bySpelling
}()

// FirstNumber returns the first number in any text, and the trimmed text after it:
// 1200 and "(est.)" for "about 1,200 (est.)", and 0.15 and "off" for "15% off". The
// mark, which may be zero for a point, settles only numbers that read in two ways.
func FirstNumber(s string, mark Mark) (n Numeral, after string, ok bool) {
	marks := [...]Mark{Point, Comma}
	if mark == Comma {
		marks = [...]Mark{Comma, Point}
	}
	parse := func(s string) (Numeral, bool) {
		if n, ok := ParseNumber(s, marks[0]); ok {
			return n, true
		}
		return ParseNumber(s, marks[1])
	}
	if n, ok := parse(s); ok {
		return n, "", true
	}
	start := strings.IndexAny(s, "0123456789")
	if start < 0 {
		return Numeral{}, "", false
	}
	if before, ok := strings.CutSuffix(s[:start], "."); ok && endsBetweenWords(before) {
		start--
	}
	// Try the whole run of digits and separators, and then ever less of it.
	rest := s[start:min(len(s), start+maxNumberLen)]
	run := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789.,'’ \u00a0\u202f"))]
	for end := len(run); end > 0; end-- {
		if !isDigit(run[end-1]) || end < len(run) && isDigit(run[end]) {
			continue
		}
		if n, ok := parse(run[:end]); ok {
			after, percent := strings.CutPrefix(Trim(s[start+end:]), "%")
			if percent {
				n.Unit, n.Scale = "%", n.Scale+2
			}
			if endsWithMinus(s[:start]) {
				n.Coef = -n.Coef
			}
			return n, Trim(after), true
		}
	}
	return Numeral{}, "", false
}

// endsWithMinus reports whether the text before a number makes it negative, as
// "about -$" does. The hyphen of "A-" does not.
func endsWithMinus(before string) bool {
	before = strings.TrimRightFunc(before, func(r rune) bool { return unicode.Is(unicode.Sc, r) })
	last, size := utf8.DecodeLastRuneInString(before)
	return (last == '-' || last == '−') && endsBetweenWords(before[:len(before)-size])
}

func endsBetweenWords(s string) bool { return !endsWithLetter(s) && !strings.HasSuffix(s, ".") }

func endsWithLetter(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(s)
	return unicode.IsLetter(last)
}
