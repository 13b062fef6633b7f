<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="tugboat.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="tugboat">
<entity ID="tugboat-E1" TYPE="ORG" SUBTYPE="Commercial" CLASS="SPC">
  <entity_mention ID="tugboat-E1-1" TYPE="NAM"><extent><charseq START="11" END="16">金港运输公司</charseq></extent><head><charseq START="11" END="16">金港运输公司</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E1-2" TYPE="NOM"><extent><charseq START="28" END="30">该公司</charseq></extent><head><charseq START="29" END="30">公司</charseq></head></entity_mention>
</entity>
<entity ID="tugboat-E2" TYPE="VEH" SUBTYPE="Water" CLASS="SPC">
  <entity_mention ID="tugboat-E2-1" TYPE="NOM"><extent><charseq START="23" END="26">一艘拖船</charseq></extent><head><charseq START="25" END="26">拖船</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E2-2" TYPE="NOM"><extent><charseq START="39" END="42">这艘拖船</charseq></extent><head><charseq START="41" END="42">拖船</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E2-3" TYPE="NOM"><extent><charseq START="67" END="68">拖船</charseq></extent><head><charseq START="67" END="68">拖船</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E2-4" TYPE="PRO"><extent><charseq START="87" END="87">它</charseq></extent><head><charseq START="87" END="87">它</charseq></head></entity_mention>
</entity>
<entity ID="tugboat-E3" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="tugboat-E3-1" TYPE="NOM"><extent><charseq START="32" END="33">经理</charseq></extent><head><charseq START="32" END="33">经理</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E3-2" TYPE="NAM"><extent><charseq START="34" END="36">杨立新</charseq></extent><head><charseq START="34" END="36">杨立新</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E3-3" TYPE="NAM"><extent><charseq START="53" END="55">杨立新</charseq></extent><head><charseq START="53" END="55">杨立新</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E3-4" TYPE="PRO"><extent><charseq START="61" END="61">他</charseq></extent><head><charseq START="61" END="61">他</charseq></head></entity_mention>
</entity>
<entity ID="tugboat-E4" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="tugboat-E4-1" TYPE="NAM"><extent><charseq START="58" END="59">宁波</charseq></extent><head><charseq START="58" END="59">宁波</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E4-2" TYPE="NAM"><extent><charseq START="91" END="92">宁波</charseq></extent><head><charseq START="91" END="92">宁波</charseq></head></entity_mention>
</entity>
<entity ID="tugboat-E5" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="tugboat-E5-1" TYPE="NOM"><extent><charseq START="73" END="77">码头的工人</charseq></extent><head><charseq START="76" END="77">工人</charseq></head></entity_mention>
  <entity_mention ID="tugboat-E5-2" TYPE="PRO"><extent><charseq START="83" END="84">他们</charseq></extent><head><charseq START="83" END="84">他们</charseq></head></entity_mention>
</entity>
</document>
</source_file>
