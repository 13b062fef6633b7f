<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="hospital.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="hospital">
<entity ID="hospital-E1" TYPE="ORG" SUBTYPE="Medical-Science" CLASS="SPC">
  <entity_mention ID="hospital-E1-1" TYPE="NAM"><extent><charseq START="12" END="15">仁和医院</charseq></extent><head><charseq START="12" END="15">仁和医院</charseq></head></entity_mention>
  <entity_mention ID="hospital-E1-2" TYPE="NOM"><extent><charseq START="55" END="56">医院</charseq></extent><head><charseq START="55" END="56">医院</charseq></head></entity_mention>
</entity>
<entity ID="hospital-E2" TYPE="VEH" SUBTYPE="Land" CLASS="SPC">
  <entity_mention ID="hospital-E2-1" TYPE="NOM"><extent><charseq START="21" END="25">一辆救护车</charseq></extent><head><charseq START="23" END="25">救护车</charseq></head></entity_mention>
  <entity_mention ID="hospital-E2-2" TYPE="NOM"><extent><charseq START="27" END="31">这辆救护车</charseq></extent><head><charseq START="29" END="31">救护车</charseq></head></entity_mention>
  <entity_mention ID="hospital-E2-3" TYPE="NOM"><extent><charseq START="89" END="91">救护车</charseq></extent><head><charseq START="89" END="91">救护车</charseq></head></entity_mention>
</entity>
<entity ID="hospital-E3" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="hospital-E3-1" TYPE="NOM"><extent><charseq START="33" END="34">商人</charseq></extent><head><charseq START="33" END="34">商人</charseq></head></entity_mention>
  <entity_mention ID="hospital-E3-2" TYPE="NAM"><extent><charseq START="35" END="37">𠮷田明</charseq></extent><head><charseq START="35" END="37">𠮷田明</charseq></head></entity_mention>
  <entity_mention ID="hospital-E3-3" TYPE="PRO"><extent><charseq START="42" END="42">他</charseq></extent><head><charseq START="42" END="42">他</charseq></head></entity_mention>
  <entity_mention ID="hospital-E3-4" TYPE="NAM"><extent><charseq START="64" END="66">𠮷田明</charseq></extent><head><charseq START="64" END="66">𠮷田明</charseq></head></entity_mention>
</entity>
<entity ID="hospital-E4" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="hospital-E4-1" TYPE="NAM"><extent><charseq START="44" END="45">上海</charseq></extent><head><charseq START="44" END="45">上海</charseq></head></entity_mention>
</entity>
<entity ID="hospital-E5" TYPE="ORG" SUBTYPE="Commercial" CLASS="SPC">
  <entity_mention ID="hospital-E5-1" TYPE="NOM"><extent><charseq START="48" END="51">一家工厂</charseq></extent><head><charseq START="50" END="51">工厂</charseq></head></entity_mention>
</entity>
<entity ID="hospital-E6" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="hospital-E6-1" TYPE="NOM"><extent><charseq START="58" END="59">院长</charseq></extent><head><charseq START="58" END="59">院长</charseq></head></entity_mention>
  <entity_mention ID="hospital-E6-2" TYPE="NAM"><extent><charseq START="60" END="62">孙丽娟</charseq></extent><head><charseq START="60" END="62">孙丽娟</charseq></head></entity_mention>
  <entity_mention ID="hospital-E6-3" TYPE="PRO"><extent><charseq START="70" END="70">她</charseq></extent><head><charseq START="70" END="70">她</charseq></head></entity_mention>
</entity>
<entity ID="hospital-E7" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="hospital-E7-1" TYPE="NOM"><extent><charseq START="73" END="77">山里的病人</charseq></extent><head><charseq START="76" END="77">病人</charseq></head></entity_mention>
  <entity_mention ID="hospital-E7-2" TYPE="PRO"><extent><charseq START="100" END="101">他们</charseq></extent><head><charseq START="100" END="101">他们</charseq></head></entity_mention>
</entity>
</document>
</source_file>
