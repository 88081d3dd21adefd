// Package catalog keeps the sources of a platform: by tenant and key, in one
// store, within a memory budget, on any number of replicas.
//
// A [Catalog] has [Tenant]s, and a tenant has an [Entry] for each key. An entry
// takes an upload or a link along with its [Settings], and is a
// [tabular.Provider] for any tool. [Tenant.Tools] gives an agent discovery over
// a tenant's entries, which loads only the source that a question is about.
//
// The store is the only state. Every call checks it, so whatever one replica
// has acknowledged holds on all of them, and after a restart.
package catalog
