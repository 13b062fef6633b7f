<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="ferry.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="ferry">
<entity ID="ferry-E1" TYPE="ORG" SUBTYPE="Commercial" CLASS="SPC">
  <entity_mention ID="ferry-E1-1" TYPE="NAM"><extent><charseq START="9" END="14">海通航运公司</charseq></extent><head><charseq START="9" END="14">海通航运公司</charseq></head></entity_mention>
  <entity_mention ID="ferry-E1-2" TYPE="NOM"><extent><charseq START="28" END="30">该公司</charseq></extent><head><charseq START="29" END="30">公司</charseq></head></entity_mention>
</entity>
<entity ID="ferry-E2" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="ferry-E2-1" TYPE="NAM"><extent><charseq START="18" END="19">青岛</charseq></extent><head><charseq START="18" END="19">青岛</charseq></head></entity_mention>
</entity>
<entity ID="ferry-E3" TYPE="VEH" SUBTYPE="Water" CLASS="SPC">
  <entity_mention ID="ferry-E3-1" TYPE="NOM"><extent><charseq START="23" END="26">一艘渡轮</charseq></extent><head><charseq START="25" END="26">渡轮</charseq></head></entity_mention>
  <entity_mention ID="ferry-E3-2" TYPE="NOM"><extent><charseq START="40" END="43">这艘渡轮</charseq></extent><head><charseq START="42" END="43">渡轮</charseq></head></entity_mention>
  <entity_mention ID="ferry-E3-3" TYPE="PRO"><extent><charseq START="81" END="81">它</charseq></extent><head><charseq START="81" END="81">它</charseq></head></entity_mention>
  <entity_mention ID="ferry-E3-4" TYPE="NOM"><extent><charseq START="94" END="95">渡轮</charseq></extent><head><charseq START="94" END="95">渡轮</charseq></head></entity_mention>
</entity>
<entity ID="ferry-E4" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="ferry-E4-1" TYPE="NOM"><extent><charseq START="32" END="34">总经理</charseq></extent><head><charseq START="32" END="34">总经理</charseq></head></entity_mention>
  <entity_mention ID="ferry-E4-2" TYPE="NAM"><extent><charseq START="35" END="37">陈志远</charseq></extent><head><charseq START="35" END="37">陈志远</charseq></head></entity_mention>
  <entity_mention ID="ferry-E4-3" TYPE="NAM"><extent><charseq START="54" END="56">陈志远</charseq></extent><head><charseq START="54" END="56">陈志远</charseq></head></entity_mention>
  <entity_mention ID="ferry-E4-4" TYPE="PRO"><extent><charseq START="68" END="68">他</charseq></extent><head><charseq START="68" END="68">他</charseq></head></entity_mention>
  <entity_mention ID="ferry-E4-5" TYPE="PRO"><extent><charseq START="75" END="75">我</charseq></extent><head><charseq START="75" END="75">我</charseq></head></entity_mention>
</entity>
<entity ID="ferry-E5" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="ferry-E5-1" TYPE="NAM"><extent><charseq START="59" END="60">大连</charseq></extent><head><charseq START="59" END="60">大连</charseq></head></entity_mention>
</entity>
<entity ID="ferry-E6" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="ferry-E6-1" TYPE="NOM"><extent><charseq START="71" END="72">记者</charseq></extent><head><charseq START="71" END="72">记者</charseq></head></entity_mention>
</entity>
<entity ID="ferry-E7" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="ferry-E7-1" TYPE="NOM"><extent><charseq START="88" END="91">当地居民</charseq></extent><head><charseq START="90" END="91">居民</charseq></head></entity_mention>
  <entity_mention ID="ferry-E7-2" TYPE="PRO"><extent><charseq START="101" END="102">他们</charseq></extent><head><charseq START="101" END="102">他们</charseq></head></entity_mention>
</entity>
</document>
</source_file>
