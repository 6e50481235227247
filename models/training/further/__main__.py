from models.training.further.recipe import train

if __name__ == "__main__":
    train()
