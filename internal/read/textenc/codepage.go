package textenc

import "golang.org/x/text/language"

// codePage returns the legacy encoding that Windows, and so Excel, uses for a
// language tag. It returns "" for a script that has none, and for no tag.
func codePage(locale string) string {
	tag, err := language.Parse(locale)
	if err != nil {
		return ""
	}
	if script, _ := tag.Script(); script.String() != "Latn" {
		return scriptCodePages[script.String()]
	}
	switch base, _ := tag.Base(); base.String() {
	case "bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq", "sr", "tk":
		return "windows-1250"
	case "az", "tr", "uz":
		return "windows-1254"
	case "et", "lt", "lv":
		return "windows-1257"
	case "vi":
		return "windows-1258"
	}
	return "windows-1252"
}

var scriptCodePages = map[string]string{
	"Cyrl": "windows-1251", "Grek": "windows-1253", "Hebr": "windows-1255", "Arab": "windows-1256", "Thai": "windows-874",
	"Jpan": "shift_jis", "Hans": "gbk", "Hant": "big5", "Kore": "euc-kr",
}
