package sourcetest

import "strings"

// mask is a parsed fields parameter. A field with an empty mask is taken whole.
type mask map[string]mask

// The fields that the fake knows.
const (
	rangeFields       = "(sheetId,startRowIndex,endRowIndex,startColumnIndex,endColumnIndex)"
	valueFields       = "(numberValue,stringValue,boolValue,formulaValue,errorValue(type,message))"
	spreadsheetFields = "spreadsheetId,properties(title,locale,timeZone),sheets(" +
		"properties(sheetId,title,index,sheetType,hidden," +
		"gridProperties(rowCount,columnCount,frozenRowCount,frozenColumnCount,rowGroupControlAfter))," +
		"merges" + rangeFields + ",basicFilter.range" + rangeFields + ",rowGroups.range(dimension,startIndex,endIndex)," +
		"tables(name,range" + rangeFields + ",rowsProperties(headerColorStyle,footerColorStyle))," +
		"data(startRow,startColumn,columnMetadata(hiddenByUser,hiddenByFilter,pixelSize),rowData.values(" +
		"effectiveValue" + valueFields + ",userEnteredValue" + valueFields + ",formattedValue,effectiveFormat(numberFormat(type,pattern),textFormat.bold))))"
	fileFields = "id,name,mimeType,version,md5Checksum,trashed,shortcutDetails(targetId,targetMimeType,targetResourceKey)"
)

// parseMask parses a mask, and reports whether it is well formed and has only known fields.
func parseMask(fields, known string) (mask, bool) {
	asked, all := mask{}, mask{}
	all.parse(known)
	if fields == "" {
		return asked, true
	}
	rest, ok := asked.parse(fields)
	return asked, ok && rest == "" && asked.within(all)
}

// parse adds a list of fields to m, and returns what follows the list.
func (m mask) parse(s string) (rest string, ok bool) {
	for {
		end := strings.IndexAny(s+",", ",()")
		field := m
		for name := range strings.SplitSeq(strings.ReplaceAll(s[:end], "/", "."), ".") {
			if field[name] == nil {
				field[name] = mask{}
			}
			field = field[name]
		}
		if s, ok = strings.CutPrefix(s[end:], "("); ok {
			if s, ok = field.parse(s); !ok || !strings.HasPrefix(s, ")") {
				return s, false
			}
			s = s[1:]
		}
		if s, ok = strings.CutPrefix(s, ","); !ok {
			return s, true
		}
	}
}

func (m mask) within(known mask) bool {
	for name, inner := range m {
		if known[name] == nil || !inner.within(known[name]) {
			return false
		}
	}
	return true
}

// apply returns the fields of o that m asks for.
func (m mask) apply(o object) object {
	if len(m) == 0 {
		return o
	}
	out := object{}
	for name, inner := range m {
		switch value := o[name].(type) {
		case nil:
		case object:
			if part := inner.apply(value); len(part) > 0 {
				out[name] = part
			}
		case []object:
			list := make([]object, len(value))
			for i := range value {
				list[i] = inner.apply(value[i])
			}
			out[name] = list
		default:
			out[name] = value
		}
	}
	return out
}
