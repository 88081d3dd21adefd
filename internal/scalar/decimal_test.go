package scalar_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/rowcall/rowcall/internal/scalar"
)

func TestFloatIsTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		d := scalar.Decimal{Coef: random.Int64() >> random.IntN(14), Scale: random.IntN(22) - 1}
		switch random.IntN(8) {
		case 0: // halfway between two floats, or next to that
			d.Scale = random.IntN(3)
			d.Coef = (1<<53+2*random.Int64N(1<<52)+1)*scalar.Pow10[d.Scale] + random.Int64N(3) - 1
		case 1:
			d.Coef = []int64{1 << 53, 1 << 62, math.MaxInt64, 1e18 - 1}[random.IntN(4)]
		case 2, 3:
			d.Coef = -d.Coef
		}
		if want, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", d.Coef, -d.Scale), 64); d.Float() != want {
			t.Fatalf("%+v is %v, want %v", d, d.Float(), want)
		}
	}
}

func TestSurvivesFloat(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100_000 {
		f := random.NormFloat64() * math.Pow10(random.IntN(20)-3)
		if random.IntN(10) == 0 {
			f = math.Ldexp(1, random.IntN(60)-10) // the floats below it are closer together than those above
		}
		d := scalar.FloatDecimal(f)
		if !d.SurvivesFloat() {
			t.Fatalf("%+v does not survive", d)
		}
		zeros := random.IntN(2)
		d = scalar.Decimal{Coef: d.Coef*scalar.Pow10[zeros] + random.Int64N(7) - 3, Scale: d.Scale + zeros}
		if want := d.Equal(scalar.FloatDecimal(d.Float())); d.SurvivesFloat() != want {
			t.Fatalf("%+v survives: %v, want %v", d, !want, want)
		}
	}
}
