// Package discovery finds the table for a question among many sources, and
// decides which tools an agent gets.
//
// A [KnowledgeBase] searches the names of sources, tables and columns, their
// titles, notes, descriptions and aliases, and the cells themselves. It needs no
// model and no service, though it can blend in a host's embeddings. A question
// gives one clear [Match], a few [Choices] for the user to pick from, or [None].
//
// [KnowledgeBase.Tools] gives an agent the means to find a table and query it.
// [KnowledgeBase.Find] is the same search, from Go. A source that should not stay
// in memory can be searched through its [Summary].
package discovery
