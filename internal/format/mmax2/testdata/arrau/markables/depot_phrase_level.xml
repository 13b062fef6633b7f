<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/phrase">
<markable id="markable_1" span="word_1..word_2" reference="new" category="person" gender="female" min_ids="word_1..word_2"/>
<markable id="markable_2" span="word_4" reference="new" category="person" gender="masc"/>
<markable id="markable_3" span="word_6..word_7" reference="new" category="space" min_ids="word_7" min_words="depot" gram_fnc="unmarked"/>
<markable id="markable_4" span="word_9" reference="old" ref_type="phrase" phrase_antecedent="multiple_phrases" multiple_phrase_antecedents="markable_1;markable_2" category="person"/>
<markable id="markable_5" span="word_11..word_12" reference="new" category="concrete"/>
<markable id="markable_6" span="word_14..word_15" reference="new" category="concrete"/>
<markable id="markable_7" span="word_18" reference="old" ref_type="phrase" phrase_antecedent="single_phrase" single_phrase_antecedent="markable_5" category="concrete" ambiguity="ambiguous" ref_type_2="phrase" phrase_antecedent_2="single_phrase" single_phrase_antecedent_2="markable_6" category_2="concrete" related_object_2="yes" related_phrase_2="markable_5" related_rel_2="other"/>
<markable id="markable_8" span="word_20" reference="new" category="space"/>
<markable id="markable_9" span="word_22" reference="old" ref_type="segment" segment_antecedent="unit:markable_2;unit:markable_3" category="plan"/>
<markable id="markable_10" span="word_28" reference="non_referring" non_ref_type="expletive" ambiguity="ambiguous" ref_type_2="segment" segment_antecedent_2="unit:markable_3"/>
<markable id="markable_11" span="word_32..word_33" reference="old" ref_type="phrase" phrase_antecedent="single_phrase" single_phrase_antecedent="empty" category="animate" related_object="yes" related_phrase="markable_5" related_rel="poss-inv"/>
<markable id="markable_12" span="word_34,word_37" reference="undef_reference" ambiguity="ambiguous_antecedent" shade="dark"/>
</markables>
