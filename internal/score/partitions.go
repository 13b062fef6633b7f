package score

// CountPartitions scores mentions that are aligned already. key[i] and
// response[i] number the entity of mention i on each side, and are negative
// where that side lacks it. The two must be equally long.
func CountPartitions(key, response []int) Counts {
	s := scope{table: partitionTable(key, response)}
	chains, _ := s.countChains(Options{})
	return Counts{chains: chains}
}

// Pairwise scores the links between the mentions of two such partitions.
func Pairwise(key, response []int) Metric {
	return chainMetrics[linksMetric](partitionTable(key, response)).metric()
}

func partitionTable(key, response []int) *table {
	rows, keySizes := renumber(key)
	columns, responseSizes := renumber(response)
	shared := map[[2]int]int{}
	for i, row := range rows {
		if row != none && columns[i] != none {
			shared[[2]int{row, columns[i]}]++
		}
	}
	return newTable(keySizes, responseSizes, shared)
}

// renumber numbers entities from 0 without gaps, and counts their mentions.
func renumber(entities []int) (numbers []int, sizes []float64) {
	numbers = make([]int, len(entities))
	known := map[int]int{}
	for i, entity := range entities {
		if entity < 0 {
			numbers[i] = none
			continue
		}
		number, seen := known[entity]
		if !seen {
			number = len(sizes)
			known[entity], sizes = number, append(sizes, 0)
		}
		numbers[i] = number
		sizes[number]++
	}
	return numbers, sizes
}
