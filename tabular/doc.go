// Package tabular defines the tables that tools answer from.
//
// A [Dataset] is one version of one source. It holds [Table] values, whose
// [Column] values each have one [Type], decided from the whole column. A cell
// is a [Value], which keeps every digit. None of these ever changes, so all are
// safe for concurrent use, and the garbage collector owns their memory.
//
// Package source loads datasets from files and services. [FromArrow] makes a
// table of a host's own Arrow record, and [Table.Arrow] gives one back without
// a copy.
//
// Tools take a [Provider], which hands out the current dataset. A live source
// is one, a fixed Dataset is one, and so is a [View], which hides columns and
// limits each caller to their own rows.
package tabular
