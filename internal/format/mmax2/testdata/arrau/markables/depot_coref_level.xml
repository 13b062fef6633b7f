<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/coref">
<markable id="markable_101" span="word_1..word_2" reference="new" category="person" gender="female" min_ids="word_1..word_2" coref_set="set_1"/>
<markable id="markable_102" span="word_4" reference="new" category="person" gender="masc" coref_set="set_2"/>
<markable id="markable_103" span="word_6..word_7" reference="new" category="space" min_ids="word_7" min_words="depot" gram_fnc="unmarked" coref_set="set_3"/>
<markable id="markable_104" span="word_9" reference="old" ref_type="phrase" phrase_antecedent="multiple_phrases" multiple_phrase_antecedents="markable_101;markable_102" category="person" coref_set="set_4"/>
<markable id="markable_105" span="word_11..word_12" reference="new" category="concrete" coref_set="set_5"/>
<markable id="markable_106" span="word_14..word_15" reference="new" category="concrete" coref_set="set_6"/>
<markable id="markable_107" span="word_18" reference="old" ref_type="phrase" phrase_antecedent="single_phrase" single_phrase_antecedent="markable_105" category="concrete" ambiguity="ambiguous" ref_type_2="phrase" phrase_antecedent_2="single_phrase" single_phrase_antecedent_2="markable_106" category_2="concrete" related_object_2="yes" related_phrase_2="markable_105" related_rel_2="other" coref_set="set_5"/>
<markable id="markable_108" span="word_20" reference="new" category="space" coref_set="set_7"/>
<markable id="markable_109" span="word_22" reference="old" ref_type="segment" segment_antecedent="unit:markable_2;unit:markable_3" category="plan" coref_set="set_8"/>
<markable id="markable_1010" span="word_28" reference="non_referring" non_ref_type="expletive" ambiguity="ambiguous" ref_type_2="segment" segment_antecedent_2="unit:markable_3" coref_set="set_9"/>
<markable id="markable_1011" span="word_32..word_33" reference="old" ref_type="phrase" phrase_antecedent="single_phrase" single_phrase_antecedent="empty" category="animate" related_object="yes" related_phrase="markable_105" related_rel="poss-inv" coref_set="set_2"/>
<markable id="markable_1012" span="word_34,word_37" reference="undef_reference" ambiguity="ambiguous_antecedent" shade="dark"/>
</markables>
