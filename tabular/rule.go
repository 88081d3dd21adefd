package tabular

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Rule says what a [View] shows of one table. It sets either Open, or both
// ScopeColumn and Identity.
//
// A rule can be stored as JSON, which holds all but its Identity. After reading
// rules back, give them their functions with [Identities.Bind].
type Rule struct {
	// Table is the table's name. Left empty, it is the only table of a source
	// that has one, such as a CSV file under whatever name.
	Table string `json:"table,omitempty"`

	// Open shows every row to every caller.
	Open bool `json:"open,omitempty"`

	// ScopeColumn and Identity show a caller only the rows whose ScopeColumn was
	// typed exactly as one of the values that Identity returns for the call's
	// context. Letter case matters, and 1.10 is not 1.1. An error, a panic, no
	// value or an empty value denies the call. Identity must be safe for
	// concurrent use.
	ScopeColumn string                                      `json:"scope_column,omitempty"`
	Identity    func(ctx context.Context) ([]string, error) `json:"-"`
	// IdentityName is the key of the rule's function in [Identities].
	IdentityName string `json:"identity,omitempty"`

	// Show, if not nil, names the only columns that callers see, so that a column
	// which is added to the sheet later stays unseen. It need not name the scope
	// column. A column that it names and the table lacks is left out.
	Show []string `json:"show,omitzero"`
	// Hide names columns that no caller sees, even if Show names them. Hiding
	// "Cost" also hides "COST" and the repeated header "Cost (2)". The scope
	// column may be hidden.
	Hide []string `json:"hide,omitempty"`
}

// UnmarshalJSON reads a rule, and replaces r with it. It refuses an unknown key,
// which could be a misspelt restriction.
func (r *Rule) UnmarshalJSON(data []byte) error {
	type fields Rule // without this method
	var read fields
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&read); err != nil {
		return fmt.Errorf("tabular: reading a rule: %w", err)
	}
	*r = Rule(read)
	return nil
}

// Identities holds a host's functions for [Rule.Identity], by the names that
// stored rules know them by. The key "" serves the rules with no IdentityName.
type Identities map[string]func(ctx context.Context) ([]string, error)

// Bind returns a copy of rules in which each scoped rule that lacks an Identity
// has the one that it names. It is an error if there is none of that name.
func (ids Identities) Bind(rules ...Rule) ([]Rule, error) {
	rules = slices.Clone(rules)
	for i, r := range rules {
		if r.ScopeColumn == "" || r.Identity != nil {
			continue
		}
		if rules[i].Identity = ids[r.IdentityName]; rules[i].Identity == nil {
			return nil, fmt.Errorf("tabular: rule %d needs an identity function named %q, and there is none", i+1, r.IdentityName)
		}
	}
	return rules, nil
}

// check reports a rule that contradicts itself. The caller puts "rule N" before the message.
func (r *Rule) check() error {
	if scoped := r.ScopeColumn != ""; r.Open == scoped || scoped != (r.Identity != nil) || r.Open && r.IdentityName != "" {
		return errors.New("must set either Open, to show every row, or both ScopeColumn and Identity")
	}
	if r.Show != nil && len(r.Show) == 0 {
		return errors.New("has an empty Show; name the columns to show, or leave it nil to show all")
	}
	return nil
}
