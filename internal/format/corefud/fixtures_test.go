package corefud

// story has a multiword token of each kind, an empty node, a discontinuous
// mention and both kinds of link.
var story = conllu(
	"# newdoc id = story",
	declared,
	"# meta::language = en",
	"# newpar",
	"# speaker = Ann",
	"1 Mara PROPN 3 nsubj Entity=(e1-person-1-identity:Mara_%28singer%29",
	"2 Quist PROPN 1 flat Entity=e1)",
	"3 met VERB 0 root _",
	"4-5 Bo's _",
	"4 Bo PROPN 6 nmod:poss Bridge=e2<e3:kin|Entity=(e3-person-3-(e2-person-1-)",
	"5 's PART 4 case _",
	"6 aunt NOUN 3 obj Entity=e3)|SpaceAfter=No",
	"7 . PUNCT 3 punct _",
	"",
	"# newpar",
	"# speaker = Cy",
	"0.1\tthey\t_\tPRON\t_\t_\t_\t_\t1:nsubj\tEntity=(e4--1-gstype:zero,checked)|SplitAnte=e1<e4,e3<e4",
	"1 Ate VERB 0 root _",
	"2-3 du _",
	"2 de ADP 4 case _",
	"3 le DET 4 det Entity=(e5[1/2]-substance-2",
	"4 pain NOUN 1 obj Entity=e5[1/2])|SpacesAfter=\\s\\s",
	"5 today NOUN 1 obl _",
	"6 fresh ADJ 4 amod Entity=(e5[2/2]-substance-2)",
)

// gumStyle declares its own fields and has no "other".
var gumStyle = conllu(
	"# newdoc id = sail",
	"# global.Entity = GRP-etype-infstat-minspan-identity",
	"# meta::salientEntities = 2 (5*), 1 (3), 3 (1)",
	"1 The DET 2 det Entity=(1-object-new-2-Sea%2DWren",
	"2 boat NOUN 3 nsubj Entity=1)|Gloss=x",
	"3 lost VERB 0 root _",
	"4 its PRON 5 nmod:poss Bridge=1<2|Entity=(2-object-acc:inf-2(1-abstract-giv:act-1)",
	"5 sail NOUN 3 obj Entity=2)",
	"6 there ADV 3 advmod Entity=(3-place-new-1)",
)
