package numfmt

import "cmp"

// namedCodes gives a code for each format that Excel writes by name in XML
// Spreadsheet 2003 and in HTML. "Currency" has no unit, since Excel shows that of the
// computer which opens the file.
var namedCodes = map[string]string{
	"General Date": "m/d/yyyy h:mm", "Long Date": "m/d/yyyy", "Medium Date": "m/d/yyyy", "Short Date": "m/d/yyyy",
	"Long Time": "h:mm:ss", "Medium Time": "h:mm", "Short Time": "h:mm",
	"Percent": "0.00%", "Euro Currency": "[$€]0.00",
	"General Number": "0", "Currency": "0.00", "Fixed": "0.00", "Standard": "0.00", "Scientific": "0.00",
	"Yes/No": "0", "True/False": "0", "On/Off": "0",
}

// CodeOfName returns the code of a named format, such as "Short Date". Any
// other text is a code already, and is returned as it is.
func CodeOfName(name string) string { return cmp.Or(namedCodes[name], name) }
