package plan

import (
	"github.com/rowcall/rowcall/internal/scalar"
	"github.com/rowcall/rowcall/tabular"
)

// Request is a query in the shape of its JSON form, which it marshals as.
// Package query documents the fields. The paths in errors follow the tags.
type Request struct {
	Table      string      `json:"table,omitzero"`
	Totals     bool        `json:"totals,omitzero"`
	Unpivot    []string    `json:"unpivot,omitempty"`
	Derive     []Step      `json:"derive,omitempty"`
	Where      Conditions  `json:"where,omitempty"`
	Select     []string    `json:"select,omitempty"`
	Distinct   bool        `json:"distinct,omitzero"`
	GroupBy    []Group     `json:"group_by,omitempty"`
	Aggregates []Aggregate `json:"aggregates,omitempty"`
	Then       []Step      `json:"then,omitempty"`
	Having     Conditions  `json:"having,omitempty"`
	OrderBy    []Order     `json:"order_by,omitempty"`
	LimitPer   LimitPer    `json:"limit_per,omitzero"`
	Limit      int         `json:"limit,omitzero"`
	Offset     int         `json:"offset,omitzero"`
}

// Conditions must all hold.
type Conditions []Condition

// Condition is one test of a column, or else one of All, Any and Not.
type Condition struct {
	Column, Op  string
	Values      []tabular.Value
	OtherColumn string
	All, Any    []Condition
	Not         *Condition
}

// Step computes a new column.
type Step struct {
	As     string    `json:"as,omitzero"`
	Fn     string    `json:"fn"`
	Of     []Operand `json:"of,omitempty"`
	Within []string  `json:"within,omitempty"`
	Along  Order     `json:"along,omitzero"`
}

// Operand is a column or a constant.
type Operand struct {
	Column string        `json:"column,omitzero"`
	Value  tabular.Value `json:"value,omitzero"`
}

// Group is one column to group by.
type Group struct {
	Column string `json:"column"`
	By     string `json:"by,omitzero"`
	As     string `json:"as,omitzero"`
}

// Aggregate computes one value for each group.
type Aggregate struct {
	Fn          string     `json:"fn"`
	Column      string     `json:"column,omitzero"`
	OtherColumn string     `json:"other_column,omitzero"`
	P           *float64   `json:"p,omitzero"`
	As          string     `json:"as,omitzero"`
	Where       Conditions `json:"where,omitempty"`
}

// Order is one column to sort by.
type Order struct {
	Column string `json:"column"`
	Desc   bool   `json:"desc,omitzero"`
}

// LimitPer keeps the first rows of each set that agrees on some columns.
type LimitPer struct {
	Rows   int      `json:"rows,omitzero"`
	Within []string `json:"within,omitempty"`
}

// forms counts the forms that c takes. A valid condition has at most one.
func (c *Condition) forms() int {
	return scalar.OneIf(c.isTest()) + scalar.OneIf(len(c.All) > 0) + scalar.OneIf(c.Any != nil) + scalar.OneIf(c.Not != nil)
}

func (c *Condition) isTest() bool {
	return c.Column != "" || c.Op != "" || c.OtherColumn != "" || len(c.Values) > 0
}

// isGrouped reports whether the result has a row for each group.
func (q *Request) isGrouped() bool { return len(q.GroupBy) > 0 || len(q.Aggregates) > 0 }
