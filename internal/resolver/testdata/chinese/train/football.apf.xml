<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="football.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="football">
<entity ID="football-E1" TYPE="ORG" SUBTYPE="Sports" CLASS="SPC">
  <entity_mention ID="football-E1-1" TYPE="NAM"><extent><charseq START="12" END="18">东海足球俱乐部</charseq></extent><head><charseq START="12" END="18">东海足球俱乐部</charseq></head></entity_mention>
  <entity_mention ID="football-E1-2" TYPE="NOM"><extent><charseq START="83" END="85">俱乐部</charseq></extent><head><charseq START="83" END="85">俱乐部</charseq></head></entity_mention>
</entity>
<entity ID="football-E2" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="football-E2-1" TYPE="NAM"><extent><charseq START="22" END="23">天津</charseq></extent><head><charseq START="22" END="23">天津</charseq></head></entity_mention>
  <entity_mention ID="football-E2-2" TYPE="NAM"><extent><charseq START="104" END="105">天津</charseq></extent><head><charseq START="104" END="105">天津</charseq></head></entity_mention>
</entity>
<entity ID="football-E3" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="football-E3-1" TYPE="NOM"><extent><charseq START="30" END="31">队长</charseq></extent><head><charseq START="30" END="31">队长</charseq></head></entity_mention>
  <entity_mention ID="football-E3-2" TYPE="NAM"><extent><charseq START="32" END="34">马文杰</charseq></extent><head><charseq START="32" END="34">马文杰</charseq></head></entity_mention>
  <entity_mention ID="football-E3-3" TYPE="PRO"><extent><charseq START="40" END="40">他</charseq></extent><head><charseq START="40" END="40">他</charseq></head></entity_mention>
  <entity_mention ID="football-E3-4" TYPE="NAM"><extent><charseq START="60" END="62">马文杰</charseq></extent><head><charseq START="60" END="62">马文杰</charseq></head></entity_mention>
</entity>
<entity ID="football-E4" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="football-E4-1" TYPE="NOM"><extent><charseq START="52" END="53">教练</charseq></extent><head><charseq START="52" END="53">教练</charseq></head></entity_mention>
  <entity_mention ID="football-E4-2" TYPE="NAM"><extent><charseq START="54" END="56">刘海涛</charseq></extent><head><charseq START="54" END="56">刘海涛</charseq></head></entity_mention>
  <entity_mention ID="football-E4-3" TYPE="PRO"><extent><charseq START="64" END="64">他</charseq></extent><head><charseq START="64" END="64">他</charseq></head></entity_mention>
  <entity_mention ID="football-E4-4" TYPE="PRO"><extent><charseq START="68" END="68">我</charseq></extent><head><charseq START="68" END="68">我</charseq></head></entity_mention>
</entity>
<entity ID="football-E5" TYPE="VEH" SUBTYPE="Land" CLASS="SPC">
  <entity_mention ID="football-E5-1" TYPE="NOM"><extent><charseq START="87" END="90">一辆大巴</charseq></extent><head><charseq START="89" END="90">大巴</charseq></head></entity_mention>
  <entity_mention ID="football-E5-2" TYPE="NOM"><extent><charseq START="97" END="98">大巴</charseq></extent><head><charseq START="97" END="98">大巴</charseq></head></entity_mention>
</entity>
<entity ID="football-E6" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="football-E6-1" TYPE="NOM"><extent><charseq START="92" END="93">球员</charseq></extent><head><charseq START="92" END="93">球员</charseq></head></entity_mention>
  <entity_mention ID="football-E6-2" TYPE="PRO"><extent><charseq START="107" END="108">他们</charseq></extent><head><charseq START="107" END="108">他们</charseq></head></entity_mention>
</entity>
</document>
</source_file>
