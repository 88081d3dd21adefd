package scalar

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file knows the currencies and the units of measure.

// leadingUnit returns the percent sign or currency that starts s, if any.
func leadingUnit(s string) string {
	if s[0] == '$' || s[0] == '%' {
		return s[:1]
	}
	end := 0
	for end < len(s) {
		r, size := utf8.DecodeRuneInString(s[end:])
		if unicode.Is(unicode.Sc, r) && end <= len("NTD") && s[:end] == strings.ToUpper(s[:end]) {
			return s[:end+size] // €, NT$
		}
		if !unicode.IsLetter(r) || end > len("руб") {
			break
		}
		end += size
	}
	if !currencyWords[s[:end]] {
		return ""
	}
	if strings.HasPrefix(s[end:], ".") {
		end++
	}
	return s[:end]
}

// IsCurrency reports whether a unit is a currency, such as $, NT$, EUR or kr.
func IsCurrency(unit string) bool { return unit != "" && unit != "%" && leadingUnit(unit) == unit }

// currencyWords lists currency codes and words. It leaves out the codes that are
// more often ordinary words, such as TOP and ALL.
var currencyWords = wordSet(`USD EUR GBP JPY CNY RMB TWD NTD HKD SGD KRW INR AUD NZD CAD CHF SEK NOK DKK ISK PLN CZK HUF
	RON BGN RUB UAH TRY ILS AED SAR QAR KWD EGP ZAR NGN KES BRL MXN ARS CLP COP THB VND IDR MYR PHP PKR BDT LKR
	kr Kr zł Kč lei лв руб грн Rs Rp Fr SFr Ft TL 元 円 圓 원`)

// SameUnit reports whether two spellings are certainly of one unit, such as € and EUR, or day and days.
func SameUnit(a, b string) bool { return a == b || canonicalUnit(a) == canonicalUnit(b) }

func canonicalUnit(unit string) string {
	switch unit = strings.TrimSuffix(unit, "."); unit {
	case "€":
		return "EUR"
	case "£":
		return "GBP"
	case "₹":
		return "INR"
	case "US$":
		return "USD"
	case "NT$", "NTD":
		return "TWD"
	case "￥":
		return "¥"
	case "Kr":
		return "kr"
	}
	if measure, ok := findMeasure(unit); ok {
		return measure
	}
	if len(unit) > 3 && isLetter(unit[len(unit)-1]) { // a counted thing, such as box and boxes
		return strings.TrimSuffix(strings.TrimSuffix(unit, "s"), "e")
	}
	return unit
}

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
