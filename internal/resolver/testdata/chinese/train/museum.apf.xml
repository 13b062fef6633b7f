<?xml version="1.0" encoding="UTF-8"?>
<source_file URI="museum.sgm" SOURCE="newswire" TYPE="text" AUTHOR="model-labelled" ENCODING="UTF-8">
<document DOCID="museum">
<entity ID="museum-E1" TYPE="FAC" SUBTYPE="Building-Grounds" CLASS="SPC">
  <entity_mention ID="museum-E1-1" TYPE="NAM"><extent><charseq START="10" END="14">云山博物馆</charseq></extent><head><charseq START="10" END="14">云山博物馆</charseq></head></entity_mention>
  <entity_mention ID="museum-E1-2" TYPE="NOM"><extent><charseq START="93" END="95">博物馆</charseq></extent><head><charseq START="93" END="95">博物馆</charseq></head></entity_mention>
</entity>
<entity ID="museum-E2" TYPE="VEH" SUBTYPE="Land" CLASS="SPC">
  <entity_mention ID="museum-E2-1" TYPE="NOM"><extent><charseq START="20" END="27">一辆百年前的汽车</charseq></extent><head><charseq START="26" END="27">汽车</charseq></head></entity_mention>
  <entity_mention ID="museum-E2-2" TYPE="NOM"><extent><charseq START="29" END="32">这辆汽车</charseq></extent><head><charseq START="31" END="32">汽车</charseq></head></entity_mention>
  <entity_mention ID="museum-E2-3" TYPE="NOM"><extent><charseq START="79" END="80">汽车</charseq></extent><head><charseq START="79" END="80">汽车</charseq></head></entity_mention>
  <entity_mention ID="museum-E2-4" TYPE="PRO"><extent><charseq START="91" END="91">它</charseq></extent><head><charseq START="91" END="91">它</charseq></head></entity_mention>
</entity>
<entity ID="museum-E3" TYPE="PER" SUBTYPE="Individual" CLASS="SPC">
  <entity_mention ID="museum-E3-1" TYPE="NOM"><extent><charseq START="34" END="36">工程师</charseq></extent><head><charseq START="34" END="36">工程师</charseq></head></entity_mention>
  <entity_mention ID="museum-E3-2" TYPE="NAM"><extent><charseq START="37" END="39">吴秀芳</charseq></extent><head><charseq START="37" END="39">吴秀芳</charseq></head></entity_mention>
  <entity_mention ID="museum-E3-3" TYPE="PRO"><extent><charseq START="43" END="43">她</charseq></extent><head><charseq START="43" END="43">她</charseq></head></entity_mention>
  <entity_mention ID="museum-E3-4" TYPE="NAM"><extent><charseq START="53" END="55">吴秀芳</charseq></extent><head><charseq START="53" END="55">吴秀芳</charseq></head></entity_mention>
</entity>
<entity ID="museum-E4" TYPE="ORG" SUBTYPE="Educational" CLASS="SPC">
  <entity_mention ID="museum-E4-1" TYPE="NAM"><extent><charseq START="59" END="64">华东理工学院</charseq></extent><head><charseq START="59" END="64">华东理工学院</charseq></head></entity_mention>
</entity>
<entity ID="museum-E5" TYPE="GPE" SUBTYPE="Population-Center" CLASS="SPC">
  <entity_mention ID="museum-E5-1" TYPE="NAM"><extent><charseq START="70" END="71">杭州</charseq></extent><head><charseq START="70" END="71">杭州</charseq></head></entity_mention>
</entity>
<entity ID="museum-E6" TYPE="PER" SUBTYPE="Group" CLASS="SPC">
  <entity_mention ID="museum-E6-1" TYPE="NOM"><extent><charseq START="73" END="74">游客</charseq></extent><head><charseq START="73" END="74">游客</charseq></head></entity_mention>
  <entity_mention ID="museum-E6-2" TYPE="PRO"><extent><charseq START="85" END="86">他们</charseq></extent><head><charseq START="85" END="86">他们</charseq></head></entity_mention>
</entity>
</document>
</source_file>
