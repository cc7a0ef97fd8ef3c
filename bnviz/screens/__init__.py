"""What each page shows and does, as data. Nothing here imports Streamlit."""
