package agreement

// The distances between sets, as positions in distances.
const (
	masi = iota
	passonneau
	jaccard
	dice
	nominal
	distanceCount
)

// distances holds a number for each distance.
type distances [distanceCount]float64

var farApart = distances{1, 1, 1, 1, 1}

// between measures two sets by their sizes and the size of their intersection.
func between(a, b, shared int) distances {
	var apart float64
	switch {
	case shared == max(a, b):
		return distances{}
	case shared == 0:
		return farApart
	case shared == min(a, b):
		apart = 1.0 / 3
	default:
		apart = 2.0 / 3
	}
	overlap := float64(shared) / float64(a+b-shared)
	return distances{
		masi:       1 - overlap*(1-apart),
		passonneau: apart,
		jaccard:    1 - overlap,
		dice:       1 - 2*float64(shared)/float64(a+b),
		nominal:    1,
	}
}

func (d *distances) add(other distances, weight float64) {
	for i := range d {
		d[i] += weight * other[i]
	}
}

// closeness is 1 less each distance.
func (d distances) closeness() distances {
	for i := range d {
		d[i] = 1 - d[i]
	}
	return d
}
