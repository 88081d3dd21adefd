package scalar

// Calendar is the kind of period that a text names. The zero Calendar is none.
type Calendar uint8
