package lexicon

import (
	"strings"
	"unicode/utf8"

	"referent/internal/language"
)

// This file has word lists for Chinese, in simplified characters. Stored models depend on them.

// IsChinese reports whether the model is for Chinese, whose rules then replace the English ones.
func (m *Model) IsChinese() bool { return m != nil && m.Language == language.Chinese }

const (
	chineseMen = `先生 男 男人 男子 男孩 男生 男性 男友 男士 小伙子 父 父亲 爸爸 爸 祖父 爷爷 外公 儿子 长子 次子 之子 孙子 丈夫 老公 哥哥 弟弟 兄弟 兄长 叔叔 舅舅
		国王 皇帝 王子 太子 亲王 公爵 伯爵 爵士 教皇 教宗 神父 和尚`
	chineseWomen = `女士 小姐 夫人 太太 女 女人 女子 女孩 女生 女性 女友 妇女 少女 姑娘 母 母亲 妈妈 妈 祖母 奶奶 外婆 婆婆 女儿 长女 孙女 妻 妻子 老婆 姐姐 妹妹 姐妹 阿姨
		女王 王后 皇后 太后 公主 王妃`
	// feminineEndings end far more women's names than men's, Chinese or transcribed.
	feminineEndings = "娜丽芳婷娟玲莉妮娅琳莎丝娥媛芬萍燕霞梅兰莲娴妍姬娣薇蕾珍颖慧红秀英雪倩"
)

// chineseNouns gives the ACE type of what a common noun stands for.
var chineseNouns = byWord(map[string]string{
	"PER": chineseMen + " " + chineseWomen + ` 人 者 员 师 人们 人民 人员 人士 人物 民众 群众 公众 观众 听众 居民 市民 公民 村民 农民 渔民 移民 难民 国民 网民 网友
		总统 主席 总理 首相 部长 市长 省长 州长 县长 镇长 村长 局长 院长 校长 馆长 厂长 船长 队长 会长 所长 议长 行长 站长 社长 处长 科长 家长 董事长 秘书长 长官 官员 官吏
		书记 主任 总裁 总监 经理 董事 老板 秘书 助理 顾问 大使 大臣 总督 君主 天皇 领袖 领导 首领 将军 司令 士兵 军人 军官 骑士 警察 民警 警官 法官 律师 议员 委员 代表 成员
		教授 博士 老师 教师 学生 同学 学者 专家 作家 画家 作者 诗人 记者 编辑 读者 导演 演员 歌手 艺人 主角 医生 医师 大夫 护士 患者 病人 教练 球员 队员 选手 对手 玩家
		工人 员工 职工 商人 客户 顾客 用户 乘客 游客 旅客 司机 船员 主人 贵族 奴隶 主教 信徒 敌人 海盗 朋友 好友 同事 邻居 家人 父母 夫妇 夫妻 孩子 小孩 儿童 青年 少年 老人 祖先`,
	"ORG": `政府 当局 朝廷 内阁 国会 议会 议院 法院 法庭 警方 军方 军队 部队 舰队 海军 陆军 空军 军团 公司 企业 集团 银行 工厂 厂商 报社 媒体 机构 机关 部门 组织 团体 协会 学会
		委员会 基金会 工会 教会 联盟 政党 党 局 大学 学院 学校 中学 小学 高中 院校 研究所 研究院 医院 球队 球会 俱乐部 乐队 乐团 团队 小组 队 校`,
	"GPE": `国家 国 全国 各国 两国 我国 该国 王国 帝国 共和国 城市 市 全市 该市 首都 首府 省 省份 州 县 郡 镇 小镇 城镇 市镇 乡镇 村 村庄 村子`,
	"LOC": `地区 区域 该区 该地 世界 全球 河流 河 湖泊 湖 岛屿 岛 山区 山脉 海洋 海域 海岸 流域 森林 沙漠 边境 行星 恒星`,
	"FAC": `车站 机场 港口 码头 公路 铁路 道路 街道 隧道 大桥 桥 广场 公园 校园 大楼 大厦 教堂 寺庙 城堡 酒店 餐厅 商店 博物馆 图书馆 体育馆 基地 住宅 别墅 房屋 监狱`,
})

// chineseEndings gives the type of a name by its last character.
var chineseEndings = byWord(map[string]string{
	"ORG": "司 团 行 局 部 院 学 校 会 党 队 社 厂 署 军",
	"GPE": "国 省 市 县 州 郡 镇 乡 村 区 邦",
	"LOC": "洲 山 脉 峰 河 江 湖 海 洋 湾 岛 峡 原 漠 域 星 球",
	"FAC": "站 场 路 街 道 线 桥 馆 寺 庙 宫 殿 堂 园 楼 厦 塔",
})

var chineseGenders = byWord(map[Gender]string{Masculine: chineseMen, Feminine: chineseWomen})

func byWord[T comparable](groups map[T]string) map[string]T {
	index := map[string]T{}
	for group, words := range groups {
		for word := range strings.FieldsSeq(words) {
			index[word] = group
		}
	}
	return index
}

// ChineseNoun returns the ACE type that a common noun stands for, or "".
func ChineseNoun(word string) string {
	if kind := chineseNouns[strings.TrimSuffix(word, "们")]; kind != "" {
		return kind
	}
	if strings.HasSuffix(word, "者") && word != "或者" && word != "两者" && word != "前者" && word != "后者" && word != "二者" {
		return "PER"
	}
	return ""
}

// ChineseEnding returns the ACE type that the last character of a name suggests, or "".
func ChineseEnding(name string) string {
	last, _ := utf8.DecodeLastRuneInString(name)
	return chineseEndings[string(last)]
}

// chineseGender knows no man by his name, since 他 is the default anyway.
func chineseGender(w Word) Gender {
	if !w.IsName {
		return chineseGenders[strings.TrimSuffix(w.Text, "们")]
	}
	given, _, _ := strings.Cut(w.Text, "·")
	if last, _ := utf8.DecodeLastRuneInString(given); utf8.RuneCountInString(given) > 1 && strings.ContainsRune(feminineEndings, last) {
		return Feminine
	}
	return Unknown
}
