package corefud

// Story and GUMStyle are the fixtures, for the tests in corefud_test.
var Story, GUMStyle = story, gumStyle
