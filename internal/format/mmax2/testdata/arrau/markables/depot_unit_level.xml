<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE markables SYSTEM "markables.dtd">
<markables xmlns="www.eml.org/NameSpaces/unit">
<markable id="markable_1" span="word_1..word_7" utype="main"/>
<markable id="markable_2" span="word_9..word_15" utype="main" subject_phrase="phrase:markable_4"/>
<markable id="markable_3" span="word_17..word_20" utype="imperative"/>
</markables>
