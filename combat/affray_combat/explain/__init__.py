"""Why a request hit or missed, told by the rules as they run."""
