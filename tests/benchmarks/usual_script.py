"""What someone would write instead of `splog map`: python usual_script.py IN.csv OUT.csv"""

import sys

import pandas as pd
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

frame = pd.read_csv(sys.argv[1], keep_default_na=False)
weighted = TfidfVectorizer(stop_words="english", min_df=2).fit_transform(frame.pop("text"))
frame[["x", "y"]] = TruncatedSVD(100, random_state=0).fit_transform(weighted)[:, :2]
frame.to_csv(sys.argv[2], index=False)
