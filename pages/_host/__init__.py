"""All the code, apart from the pages' own scripts, that imports Streamlit."""
