"""Ask, check, say what was wrong, and ask again."""

from streamparse.retry.extraction import Extraction as Extraction
from streamparse.retry.functions import aextract as aextract
from streamparse.retry.functions import astream_extract as astream_extract
from streamparse.retry.functions import extract as extract
from streamparse.retry.functions import stream_extract as stream_extract
from streamparse.retry.streams import AsyncExtractionStream as AsyncExtractionStream
from streamparse.retry.streams import ExtractionStream as ExtractionStream
