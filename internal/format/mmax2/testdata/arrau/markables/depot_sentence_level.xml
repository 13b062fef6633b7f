<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/sentence">
<markable id="markable_1" span="word_1..word_8" orderid="0" speaker="A"/>
<markable id="markable_2" span="word_9..word_16" orderid="1" speaker="A"/>
<markable id="markable_3" span="word_17..word_21" orderid="2" speaker="B"/>
<markable id="markable_4" span="word_22..word_31" orderid="3" speaker="B"/>
<markable id="markable_5" span="word_32..word_38" orderid="4" speaker="A"/>
</markables>
