// Package annotation is Referent's model: documents, the layers of mentions
// and entities over them, links between documents, and the edits that change
// them. It knows no SQL, HTTP or file format.
//
// Every offset counts Unicode code points from 0, and every range leaves out
// its end.
package annotation
